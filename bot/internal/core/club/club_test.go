package club

import (
	"errors"
	"log/slog"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/schedule/task"
	"chessbot/chess"
	"chessbot/storage"
)

const server storage.ServerID = 7 << 22

var (
	alice = match.Player{ID: 111111111111111111, Name: "alice"}
	bob   = match.Player{ID: 222222222222222222, Name: "bob"}
)

type stoppedClock struct{}

func (stoppedClock) Now(storage.ServerID) (storage.Uptime, bool) { return 1, true }
func (stoppedClock) NoteAlive(time.Duration)                     {}

// A fixture is a club on a real file, whose tasks are stored and never run.
type fixture struct {
	*Club
	t    testing.TB
	path string
	at   Moment
}

func newFixture(t testing.TB) *fixture {
	f := &fixture{t: t, path: filepath.Join(t.TempDir(), "club.db")}
	store, err := storage.Open(f.path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	log := slog.New(slog.DiscardHandler)
	never := func(storage.ServerID) (storage.Uptime, bool) { return 0, false }
	f.Club = &Club{
		Store: store, Clock: stoppedClock{}, Log: log, Random: func() uint64 { return 0 }, IdleTimeout: time.Hour,
		Tasks: task.NewRunner(task.Options{Log: log, Now: never}),
	}
	f.at = Moment{Place: storage.Place{Server: server, Channel: 1}, Wall: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC), Uptime: 1}
	return f
}

func (f *fixture) do(change func(*Tx) error) {
	f.t.Helper()
	if err := f.Update(f.at, change); err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) tasks() (all []task.Task) {
	f.do(func(tx *Tx) error { all = slices.Collect(task.Stored(tx.Tx, server)); return nil })
	return all
}

// duel plays a whole rated game.
func duel(tx *Tx, white, black match.Player, result chess.Result) error {
	_, err := tx.Start(Terms{Starter: white, Opponent: black.Seat(storage.Invited), Rated: true})
	return errors.Join(err, tx.Move(white, "e4"), tx.Move(black, "e5"),
		tx.Propose(func(m match.Match) (*storage.Offer, error) { return nil, m.Rule(9, true, result) }))
}

func TestAGameIsStartedAndSettledWithoutAChat(t *testing.T) {
	f := newFixture(t)
	f.do(func(tx *Tx) error {
		return errors.Join(duel(tx, alice, bob, chess.WhiteWins), duel(tx, bob, alice, chess.Draw))
	})
	f.do(func(tx *Tx) error {
		first, _ := ledger.Get(tx.Tx, server, 1)
		second, _ := ledger.Get(tx.Tx, server, 2)
		if first.Before[0] != Newcomer() || second.Before[1] != first.after()[0] ||
			tx.Ratings().StateOf(alice.ID, chess.Capture) != second.after()[1] {
			t.Errorf("the ledger does not lead to the ratings: %+v, %+v", first, second)
		}
		return nil
	})
	if got := len(f.tasks()); got != 8 || f.Index.Size() != 0 {
		t.Errorf("%d tasks are left, want 8 notices, and %d games run", got, f.Index.Size())
	}
}

func TestAFailedStepLeavesNoTaskAndNoGame(t *testing.T) {
	f := newFixture(t)
	f.do(func(tx *Tx) error {
		_ = tx.Try(func() error {
			_, err := tx.Start(Terms{Starter: alice})
			return errors.Join(err, errors.ErrUnsupported)
		})
		return nil
	})
	if len(f.tasks()) > 0 || f.Index.Size() > 0 {
		t.Errorf("left %v, and %d games", f.tasks(), f.Index.Size())
	}
}

func TestAThoughtIsPlayedOnlyInItsTurn(t *testing.T) {
	newFixture(t).do(func(tx *Tx) error {
		_, err := tx.Start(Terms{Starter: alice, Opponent: storage.Seat{State: storage.Computer, Level: 1}})
		err = errors.Join(err, tx.Move(alice, "a3"))
		m, _ := tx.Running()
		thought := ComputerMove{Turn: TurnOf(m), Move: m.Play.Position().AppendMoves(nil)[0]}
		err = errors.Join(err, tx.Propose(func(m match.Match) (*storage.Offer, error) { return m.Undo(alice.ID) }),
			tx.Move(alice, "a4"), tx.PlayComputerMove(thought))
		if m, _ := tx.Running(); m.Play.Plies() != 1 {
			t.Error("a move that was chosen before the undo was played")
		}
		return err
	})
}
