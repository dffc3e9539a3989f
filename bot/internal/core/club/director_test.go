package club

import (
	"errors"
	"slices"
	"testing"

	"chessbot/bot/internal/event"
	"chessbot/bot/internal/schedule/task"
)

// The director plans outside the transaction, so a member may leave between the plan and its commit.
func TestAPlanThatANewerOneReplacedIsNotApplied(t *testing.T) {
	f := newFixture(t)
	change := func(step func(*Tx, *event.Event) error) {
		f.do(func(tx *Tx) error {
			e, _ := tx.Event(1)
			return step(tx, &e)
		})
	}
	f.do(func(tx *Tx) error { return tx.OpenEvent(9, event.Terms{Format: event.Swiss}) })
	change(func(tx *Tx, e *event.Event) error { return errors.Join(tx.Enter(e, alice), tx.Enter(e, bob)) })

	stored := f.tasks()
	planning := stored[slices.IndexFunc(stored, func(t task.Task) bool { return t.Kind == string(AdvanceEvent) })]
	var state *event.State
	change(func(tx *Tx, e *event.Event) error { state = tx.StateOf(*e); return nil })
	plan := state.Advance(f.at.Uptime, f.at.Wall, f.Dice())

	change(func(tx *Tx, e *event.Event) error {
		return tx.ChangeEvent(e, func() error { return e.Leave(bob.ID, 0) })
	})
	f.do(func(tx *Tx) error { tx.ApplyPlan(planning, state, plan); return nil })
	change(func(_ *Tx, e *event.Event) error {
		if e.IndexOf(bob.ID) >= 0 {
			t.Error("the stale plan has brought back an entrant who had left")
		}
		return nil
	})
}
