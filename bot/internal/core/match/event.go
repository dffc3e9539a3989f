package match

import (
	"time"
)

// An EventGame is what a game of a tournament knows of that.
type EventGame struct {
	ID    uint64 `json:"id"`
	Index int    `json:"index"`
	Round int    `json:"round,omitzero"`
	// Grace is the time for each side's first move.
	Grace time.Duration `json:"grace"`
	Arena bool          `json:"arena,omitzero"`
}

// InEvent reports whether the game belongs to a tournament.
func (m Match) InEvent() bool { return m.Memo.Event.ID != 0 }

// Forfeited reports whether a finished game was won without being played.
func (m Match) Forfeited() bool { return m.Ending.Cause == Forfeit || m.Ending.Cause == NoShow }

// OutlivesThread reports whether the game goes on elsewhere if its thread is deleted, so that nobody
// escapes a result by deleting it.
func (m Match) OutlivesThread() bool { return m.Parent != 0 && m.Full() && (m.Rated || m.InEvent()) }
