package discord

import (
	"context"
	"encoding/json"
	"net/http"
	"strconv"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// A pacer keeps requests within Discord's limits. Its limiter serves callers in
// order, and a channel has one request under way at a time, so channels take turns.
type pacer struct {
	limiter *rate.Limiter

	mu      sync.Mutex
	blocked map[string]time.Time // by route, and only until then
}

const everyRoute = ""

// Limiter returns one for so many requests a second, evenly spaced. Zero is no limit.
func Limiter(perSecond float64) *rate.Limiter {
	if perSecond <= 0 {
		return rate.NewLimiter(rate.Inf, 0)
	}
	return rate.NewLimiter(rate.Limit(perSecond), 1)
}

func newPacer(perSecond int) *pacer {
	return &pacer{limiter: Limiter(float64(perSecond)), blocked: map[string]time.Time{}}
}

func (r request) route() string { return r.method + " " + r.path }

func (p *pacer) wait(ctx context.Context, r request) error {
	// A global 429 may come while a request waits for its turn, so it looks again.
	for hadTurn := r.interaction; ; {
		if pause := p.pause(r); pause > 0 {
			if err := sleep(ctx, pause); err != nil {
				return err
			}
			hadTurn = r.interaction
			continue
		}
		if hadTurn {
			return nil
		}
		if err := p.limiter.Wait(ctx); err != nil {
			return err
		}
		hadTurn = true
	}
}

func (p *pacer) pause(r request) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.blocked) == 0 {
		return 0
	}
	pause := time.Until(p.blocked[r.route()])
	if !r.interaction {
		pause = max(pause, time.Until(p.blocked[everyRoute]))
	}
	return pause
}

// learn notes a 429, or a route whose allowance is used up and would give one next.
func (p *pacer) learn(r request, resp *http.Response) {
	seconds := func(header string) float64 {
		n, _ := strconv.ParseFloat(resp.Header.Get(header), 64)
		return n
	}
	switch {
	case resp.StatusCode == http.StatusTooManyRequests:
		limit := struct {
			RetryAfter float64 `json:"retry_after"`
			Global     bool    `json:"global"`
		}{RetryAfter: max(seconds("Retry-After"), 1)}
		// An answer that is not JSON comes from Discord's edge, and concerns every route.
		if err := json.NewDecoder(resp.Body).Decode(&limit); (err != nil || limit.Global) && !r.interaction {
			p.block(everyRoute, limit.RetryAfter)
		} else {
			p.block(r.route(), limit.RetryAfter)
		}
	case resp.Header.Get("X-RateLimit-Remaining") == "0":
		p.block(r.route(), seconds("X-RateLimit-Reset-After"))
	}
}

func (p *pacer) block(route string, seconds float64) {
	const least = 50 * time.Millisecond
	period := max(time.Duration(seconds*float64(time.Second)), least)
	p.mu.Lock()
	defer p.mu.Unlock()
	if until := time.Now().Add(period); until.After(p.blocked[route]) {
		p.blocked[route] = until
		time.AfterFunc(period, func() {
			p.mu.Lock()
			defer p.mu.Unlock()
			if p.blocked[route].Equal(until) {
				delete(p.blocked, route)
			}
		})
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
