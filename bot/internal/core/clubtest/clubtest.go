// Package clubtest gives a feature's tests a club without a chat, for rules that a transcript cannot reach.
package clubtest

import (
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/schedule/task"
	"chessbot/chess"
	"chessbot/chess/chesstest"
	"chessbot/storage"
)

// Alice and Bob are two members.
var (
	Alice = match.Player{ID: 1, Name: "alice"}
	Bob   = match.Player{ID: 2, Name: "bob"}
)

// A Club is one on a real file. Its time stands still, and its tasks are stored but never run.
type Club struct {
	*club.Club
	At club.Moment
	t  testing.TB
}

type stoppedClock struct{}

func (stoppedClock) Now(storage.ServerID) (storage.Uptime, bool) { return 1, true }
func (stoppedClock) NoteAlive(time.Duration)                     {}

type openChannels struct{}

func (openChannels) Covers(club.Venue, storage.Place) bool     { return true }
func (openChannels) CanPost(storage.ServerID, club.Venue) bool { return true }

// New returns a Club with some features' hooks.
func New(t testing.TB, hooks ...club.Hooks) *Club {
	store, err := storage.Open(filepath.Join(t.TempDir(), "club.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	log := slog.New(slog.DiscardHandler)
	never := func(storage.ServerID) (storage.Uptime, bool) { return 0, false }
	return &Club{
		Club: &club.Club{
			Store: store, Clock: stoppedClock{}, Channels: openChannels{}, Log: log, Hooks: hooks,
			Random: func() uint64 { return 0 }, IdleTimeout: time.Hour, Tasks: task.NewRunner(task.Options{Log: log, Now: never}),
		},
		At: club.Moment{Place: storage.Place{Server: 7, Channel: 1}, Wall: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC), Uptime: 1},
		t:  t,
	}
}

// Do commits a change that must succeed.
func (c *Club) Do(change func(*club.Tx) error) {
	c.t.Helper()
	if err := c.Update(c.At, change); err != nil {
		c.t.Fatal(err)
	}
}

// Archive stores so many short games that Alice has won against Bob, without their notices.
func (c *Club) Archive(games int) {
	play := chesstest.Game(c.t, chess.Standard, "", "e4 e5 Nf3 Nc6 Bb5 a6")
	for left := games; left > 0; left -= 1000 {
		c.Do(func(tx *club.Tx) error {
			for range min(left, 1000) {
				tx.PutGame(&storage.Game{
					Place: tx.Place, Play: play, Seats: [2]storage.Seat{Alice.Seat(storage.Taken), Bob.Seat(storage.Taken)},
					Ending: &storage.Ending{Outcome: chess.Outcome{Result: chess.WhiteWins, Cause: match.Resignation}},
				})
			}
			return nil
		})
	}
}
