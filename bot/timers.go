package bot

import (
	"time"

	"chessbot/bot/internal/lane"
	"chessbot/bot/internal/match"
	"chessbot/storage"
)

// watch brings the watchlist up to date with a game that has changed, unless that is nil.
func (b *bot) watch(g *storage.Game) {
	switch {
	case g == nil:
	case g.Ending != nil:
		b.games.remove(g.Place)
	default:
		b.games.put(g.Place, b.summarise(g))
		b.think(g.Place)
	}
}

func (b *bot) summarise(g *storage.Game) summary {
	return summary{
		members: [2]storage.UserID{g.Seats[0].Member, g.Seats[1].Member}, parent: g.Parent, due: b.commands.Due(g),
		computerLevel: g.Seats[match.Match{Game: g}.Turn()].Level, hurried: g.Clock.Time > 0 && !g.Clock.PerMove,
	}
}

// keepTime looks for due timers, and commits what has waited a second for a commit.
func (b *bot) keepTime() {
	timers, chores := time.Tick(b.tick), time.Tick(max(b.tick, time.Second))
	failing := false
	for {
		select {
		case <-b.running.Done():
			return
		case <-timers:
			b.uptime.Tick()
			for server := range b.games.sizes() {
				b.queueTimers(server)
			}
		case <-chores:
			for _, server := range b.uptime.Expired() {
				b.uptime.Drop(server)
				b.store.Later(func(tx *storage.Tx) { tx.DeleteServer(server) })
				b.games.removeServer(server)
				b.log.Info("deleted the data of a server that removed the bot 30 days ago", "server", server)
			}
			if len(b.games.sizes()) > 0 {
				b.uptime.NoteAlive(900 * time.Millisecond)
			}
			err := b.store.Flush()
			if err != nil && !failing {
				b.log.Error("cannot write to the database; is the disk full?", "error", err)
			}
			failing = err != nil
		}
	}
}

// queueTimers puts each due timer behind the commands that arrived before it.
// It also wakes the computer where a restart or a failed write has left it idle.
func (b *bot) queueTimers(server storage.ServerID) {
	now, running := b.uptime.Now(server)
	if !running {
		return
	}
	var due, computers []storage.Place
	b.games.each(server, func(place storage.Place, w *watched) {
		if w.due <= now && !w.timerQueued {
			w.timerQueued, due = true, append(due, place)
		}
		if w.computerLevel > 0 && !w.thinking {
			computers = append(computers, place)
		}
	})
	for _, place := range due {
		b.queues.Push(place, lane.Job{Run: func() {
			defer b.games.with(place, func(w *watched) { w.timerQueued = false })
			b.runTimer(place, now)
		}})
	}
	for _, place := range computers {
		b.think(place)
	}
}

// runTimer does what was due in a place by a moment, if anything was.
func (b *bot) runTimer(place storage.Place, at storage.Uptime) {
	due := false
	b.games.with(place, func(w *watched) {
		// If the write succeeds this is replaced; if not, it spaces the attempts.
		if due = w.due <= at; due {
			w.due = at.Add(5 * time.Second)
		}
	})
	if due {
		req := b.arrival(place)
		req.Uptime = at
		b.unasked(req, b.commands.Tick)
	}
}
