package bot

import (
	"time"

	"chessbot/storage"
)

// every does a chore at an interval until the bot stops.
func (b *bot) every(interval time.Duration, chore func()) {
	b.inBackground(func() {
		for ticks := time.Tick(interval); ; {
			select {
			case <-ticks:
				b.guard(chore)
			case <-b.running.Done():
				return
			}
		}
	})
}

// tickTimers must never block: a gap between its runs is taken for a frozen process.
func (b *bot) tickTimers() {
	b.uptime.Tick()
	b.tasks.Wake()
}

// flushStore returns the chore that commits what has waited for a commit, and deletes expired servers.
func (b *bot) flushStore() func() {
	failing := false
	return func() {
		// A crash credits a game the time since the last sign of life. That is kept
		// under a hundredth of what any game has left, so slow games rarely need a write.
		if left, running := b.club.Index.NearestDeadline(b.uptime); running {
			b.uptime.NoteAlive(max(left/110, 900*time.Millisecond))
		}
		if b.store.Err() != nil {
			b.store.Later(func(*storage.Tx) {}) // Only a commit can tell that writing works again.
		}
		err := b.store.Flush()
		if err != nil && !failing {
			b.log.Error("cannot write to the database; is the disk full?", "error", err)
		}
		failing = err != nil
		for _, server := range b.uptime.Expired() {
			b.loader.ensure(server)
			if !failing && b.club.DeleteServer(b.running, server) == nil {
				b.uptime.Drop(server)
				b.log.Info("deleted the data of a server that removed the bot 30 days ago", "server", server)
			}
		}
	}
}
