package tournament

import (
	"errors"
	"testing"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/clubtest"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/schedule/task"
)

// A plan is made outside the transaction, so a member may leave between the plan and its commit.
func TestAPlanThatANewerOneReplacedIsNotApplied(t *testing.T) {
	c := clubtest.New(t)
	change := func(step func(*club.Tx, *event.Event) error) {
		c.Do(func(tx *club.Tx) error {
			e, _ := getEvent(tx, 1)
			return step(tx, &e)
		})
	}
	c.Do(func(tx *club.Tx) error { return openEvent(tx, 9, event.Terms{Format: event.Swiss}) })
	change(func(tx *club.Tx, e *event.Event) error {
		return errors.Join(addEntrant(tx, e, clubtest.Alice, 0), addEntrant(tx, e, clubtest.Bob, 0))
	})

	var planning task.Task
	var state *event.State
	change(func(tx *club.Tx, e *event.Event) error {
		planning, state = advanceTask(tx, e.Home, e.ID).Replaces(tx.Tx), stateOf(tx, *e)
		return nil
	})
	plan := state.Advance(c.At.Uptime, c.At.Wall, c.Dice())

	change(func(tx *club.Tx, e *event.Event) error {
		return changeEvent(tx, e, func() error { return e.Leave(clubtest.Bob.ID, 0) })
	})
	c.Do(func(tx *club.Tx) error { applyPlan(tx, planning, state, plan); return nil })
	change(func(_ *club.Tx, e *event.Event) error {
		if e.IndexOf(clubtest.Bob.ID) >= 0 {
			t.Error("the stale plan has brought back an entrant who had left")
		}
		return nil
	})
}
