package discord

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/cenkalti/backoff/v5"
	"github.com/gorilla/websocket"
	"golang.org/x/sync/errgroup"
)

// timing is a variable so that tests can shorten it.
var timing = struct {
	identifySpacing time.Duration // Discord takes one in five seconds
	// open is the time allowed for Hello and the first event.
	open         time.Duration
	heartbeatAck time.Duration
	// longestPause and open together stay within a minute.
	longestPause time.Duration
}{5100 * time.Millisecond, 10 * time.Second, 10 * time.Second, 25 * time.Second}

// Advice is what Discord tells a bot before it connects.
type Advice struct {
	URL    string `json:"url"`
	Shards int    `json:"shards"`
	Limit  struct {
		Remaining int `json:"remaining"`
		// ResetAfter is in milliseconds.
		ResetAfter  int `json:"reset_after"`
		Concurrency int `json:"max_concurrency"`
	} `json:"session_start_limit"`
}

// A Gateway keeps the shards connected. discordgo's own reconnecting is switched
// off: it hangs on op 7, storms on op 9 and ignores close codes.
type Gateway struct {
	Client *Client
	Events *Events
	Log    *slog.Logger

	contentOff atomic.Bool
}

// ContentOff reports whether Discord has refused the Message Content intent.
func (g *Gateway) ContentOff() bool { return g.contentOff.Load() }

// Advice asks until Discord answers, or refuses.
func (g *Gateway) Advice(ctx context.Context) (advice Advice, err error) {
	for {
		limited, cancel := context.WithTimeout(ctx, timing.longestPause)
		err := g.Client.do(limited, request{method: http.MethodGet, path: "/gateway/bot", result: &advice})
		cancel()
		if !IsTemporary(err) || ctx.Err() != nil {
			return advice, err
		}
		g.Log.Warn("cannot reach Discord; trying again", "error", err)
	}
}

// Run returns when the context ends, or with an error that no reconnecting would mend.
func (g *Gateway) Run(ctx context.Context, shards []int, count, concurrency int) error {
	buckets := make([]chan struct{}, max(concurrency, 1))
	for i := range buckets {
		buckets[i] = make(chan struct{}, 1)
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, shard := range shards {
		group.Go(func() error { return g.supervise(ctx, [2]int{shard, count}, buckets[shard%len(buckets)]) })
	}
	return group.Wait()
}

// supervise resumes a shard's session for as long as it can, and then makes another.
func (g *Gateway) supervise(ctx context.Context, shard [2]int, bucket chan struct{}) error {
	pauses := &backoff.ExponentialBackOff{InitialInterval: 100 * time.Millisecond, RandomizationFactor: 0.2, Multiplier: 2,
		MaxInterval: timing.longestPause}
	var s *session
	for ctx.Err() == nil {
		identified := func() {}
		if s == nil || !s.resumable {
			advice, err := g.awaitIdentify(ctx, bucket)
			if err != nil {
				return err
			}
			s = g.newSession(shard, advice.URL)
			identified = func() { time.AfterFunc(timing.identifySpacing, func() { <-bucket }) }
		}
		began, resuming := time.Now(), s.resumable
		err := s.connect(ctx, identified)
		if ctx.Err() != nil {
			break
		}
		if err := g.judge(shard[0], err); err != nil {
			return err
		}
		if time.Since(began) > time.Minute {
			pauses.Reset()
		}
		// Identifies are spaced anyway, and moves go unseen until the next one.
		if refusedResume := resuming && !s.resumable; !refusedResume {
			_ = sleep(ctx, pauses.NextBackOff()) // The loop sees a cancellation.
		}
	}
	return ctx.Err()
}

// awaitIdentify takes the bucket once an identify is safe. Using up the day's
// allowance would make Discord reset the token.
func (g *Gateway) awaitIdentify(ctx context.Context, bucket chan struct{}) (Advice, error) {
	select {
	case bucket <- struct{}{}:
	case <-ctx.Done():
		return Advice{}, ctx.Err()
	}
	for {
		advice, err := g.Advice(ctx)
		if err != nil || advice.Limit.Remaining > 2*advice.Limit.Concurrency {
			return advice, err
		}
		pause := max(time.Duration(advice.Limit.ResetAfter)*time.Millisecond, timing.identifySpacing)
		g.Log.Error("today's logins to Discord are nearly used up; waiting for new ones", "wait", pause)
		if err := sleep(ctx, pause); err != nil {
			return Advice{}, err
		}
	}
}

// judge returns an error if a connection ended for a reason that will not pass.
func (g *Gateway) judge(shard int, cause error) error {
	var code int
	if closed, ok := errors.AsType[*websocket.CloseError](cause); ok {
		code = closed.Code
	}
	switch code {
	case 4004:
		return ErrBadToken
	case 4010, 4011:
		return fmt.Errorf("the gateway refused the shards; raise shard_count or leave it unset: %w", cause)
	case 4012, 4013:
		return fmt.Errorf("the gateway no longer accepts this version of chessbot: %w", cause)
	case 4014:
		g.contentOff.Store(true)
		g.Log.Warn("Message Content is off, so only mentions and slash commands work. " +
			"Switch it on in the Developer Portal (Bot, Privileged Gateway Intents) and restart chessbot")
	default:
		g.Log.Warn("lost the connection to Discord; reconnecting", "shard", shard, "error", cause)
	}
	return nil
}

func (g *Gateway) intents() discordgo.Intent {
	intents := discordgo.IntentGuilds | discordgo.IntentGuildMessages | discordgo.IntentDirectMessages
	if !g.ContentOff() {
		intents |= discordgo.IntentMessageContent
	}
	return intents
}
