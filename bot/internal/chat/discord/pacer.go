package discord

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// A pacer keeps requests within Discord's limits. Its limiter serves callers in
// order, and a channel has one request under way at a time, so channels take turns.
type pacer struct {
	limiter *rate.Limiter
	log     *slog.Logger

	mu sync.Mutex
	// blocked is keyed by route, and only until then.
	blocked map[string]time.Time
}

// What can be blocked besides a route. Interactions are exempt from the global limit, but not from a ban.
const (
	globalLimit = "global"
	ban         = "ban"
)

// Limiter returns one for so many requests a second, evenly spaced. Zero is no limit.
func Limiter(perSecond float64) *rate.Limiter {
	if perSecond <= 0 {
		return rate.NewLimiter(rate.Inf, 0)
	}
	return rate.NewLimiter(rate.Limit(perSecond), 1)
}

func newPacer(perSecond int, log *slog.Logger) *pacer {
	return &pacer{limiter: Limiter(float64(perSecond)), log: log, blocked: map[string]time.Time{}}
}

// route names a request's bucket. Discord's go by channel, not by message.
func (r request) route() string {
	path, _, _ := strings.Cut(r.path, "?")
	if channel, rest, ok := strings.Cut(path, "/messages/"); ok {
		path = channel + "/messages/" + strings.TrimLeft(rest, "0123456789")
	}
	return r.method + " " + path
}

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
	pause := max(time.Until(p.blocked[r.route()]), time.Until(p.blocked[ban]))
	if !r.interaction {
		pause = max(pause, time.Until(p.blocked[globalLimit]))
	}
	return pause
}

// learn notes a 429, or a route whose allowance is used up and would give one next.
func (p *pacer) learn(r request, resp *http.Response) {
	inHeader := func(name string) time.Duration {
		n, _ := strconv.ParseFloat(resp.Header.Get(name), 64)
		return seconds(n)
	}
	if resp.StatusCode != http.StatusTooManyRequests {
		if resp.Header.Get("X-RateLimit-Remaining") == "0" {
			p.block(r.route(), inHeader("X-RateLimit-Reset-After"))
		}
		return
	}
	var limit struct {
		RetryAfter *float64 `json:"retry_after"`
		Global     bool     `json:"global"`
	}
	_ = json.NewDecoder(resp.Body).Decode(&limit) // The page of a ban is not JSON.
	switch {
	case limit.RetryAfter == nil:
		wait := max(inHeader("Retry-After"), time.Second)
		p.log.Error("Discord has banned this host's address for a while (429), so all requests wait", "wait", wait)
		p.block(ban, wait)
	case limit.Global && !r.interaction:
		p.block(globalLimit, seconds(*limit.RetryAfter))
	default:
		p.block(r.route(), seconds(*limit.RetryAfter))
	}
}

func seconds(n float64) time.Duration { return time.Duration(n * float64(time.Second)) }

func (p *pacer) block(route string, period time.Duration) {
	const least = 50 * time.Millisecond
	period = max(period, least)
	if period > time.Minute && route != ban {
		// A route may hold an interaction's token, so the log has only its first parts.
		parts := strings.Split(route, "/")
		p.log.Warn("Discord's rate limit (429) asks for a long wait", "wait", period,
			"route", strings.Join(parts[:min(len(parts), 3)], "/"))
	}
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

// routePause returns how long a request's own route is blocked.
func (p *pacer) routePause(r request) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	return time.Until(p.blocked[r.route()])
}
