package bot

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"chessbot/bot/internal/command"
	"chessbot/bot/internal/discord"
	"chessbot/bot/internal/engine"
	"chessbot/bot/internal/lane"
	"chessbot/storage"
)

// maxReports is how many reviews and animations may be under way or waiting.
const maxReports = 16

// pools bound the slow work, which runs outside the channels' queues. Each kind
// has its own, so that a review or a hung UCI program delays no built-in move.
type pools struct {
	builtIn, uci, reports *semaphore.Weighted
	pendingReports        *atomic.Int32
}

func newPools() pools {
	half := int64(max(runtime.GOMAXPROCS(0)/2, 1))
	return pools{semaphore.NewWeighted(half), semaphore.NewWeighted(min(half, 4)), semaphore.NewWeighted(min(half, 2)), new(atomic.Int32)}
}

func (p pools) reportsFull() bool { return p.pendingReports.Load() >= maxReports }

// within runs work in its turn. If the bot stops first, it runs at once, and finds its context ended.
func (b *bot) within(pool *semaphore.Weighted, work func(context.Context)) {
	if pool.Acquire(b.running, 1) == nil {
		defer pool.Release(1)
	}
	work(b.running)
}

// think has the computer choose its move, if it is to move and not yet at it.
// The move then goes through the channel's queue like any other.
func (b *bot) think(place storage.Place) {
	level := 0
	b.games.with(place, func(w *watched) {
		if !w.thinking && w.computerLevel > 0 {
			level, w.thinking = w.computerLevel, true
		}
	})
	if level == 0 {
		return
	}
	pool := b.pools.builtIn
	if engine.Level(level) > engine.MaxBuiltIn {
		pool = b.pools.uci
	}
	b.inBackground(func() {
		b.within(pool, func(ctx context.Context) {
			thought, ok := b.commands.Think(ctx, place)
			req := b.arrival(place)
			b.queues.Push(place, lane.Job{Run: func() {
				defer b.games.with(place, func(w *watched) { w.thinking = false })
				if b.runTimer(place, req.Uptime); ok {
					b.unasked(req, func(req command.Request) command.Outcome { return b.commands.PlayThought(req, thought) })
				}
			}})
		})
	})
}

// report does a command's slow work, and puts the result in place of its first reply.
func (b *bot) report(work func(context.Context) *command.Reply, promise discord.Sent) {
	b.pools.pendingReports.Add(1)
	b.inBackground(func() {
		defer b.pools.pendingReports.Add(-1)
		var reply *command.Reply
		b.within(b.pools.reports, func(ctx context.Context) { reply = work(ctx) })
		if err := b.client.Edit(b.sending, promise, render(reply)); err != nil {
			b.log.Warn("cannot send a review or an animation", "error", err)
		}
	})
}
