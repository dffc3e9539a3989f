package worker

import (
	"context"
	"time"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/schedule/task"
)

// tick acts as of the moment that was due. By now a later deadline may have
// passed too, but a move that beat it may be waiting in the lane.
func (d *Duties) tick(_ context.Context, t task.Task, _ struct{}) error {
	at := d.Club.Now(t.Place)
	at.Uptime = t.Due
	var proof match.Proof
	if game, _ := d.Club.Roster.At(t.Place); game.Clocked {
		proof = d.Club.Examine(t.Place)
	}
	return d.Club.Update(at, func(tx *club.Tx) error { return tx.Tick(proof) })
}

func (d *Duties) abandon(_ context.Context, t task.Task, _ struct{}) error {
	_, inUse := d.Club.Roster.At(t.Place)
	err := d.Club.View(d.Club.Now(t.Place), func(tx *club.Tx) error {
		e, found := tx.EventAt(t.Place.Channel)
		inUse = inUse || found && e.Ending == ""
		return nil
	})
	if err != nil || !inUse {
		return err
	}
	return d.commit(t, func(tx *club.Tx) error { tx.Abandon(); return nil })
}

// tally edits a crowd's board to show the votes.
func (d *Duties) tally(ctx context.Context, t task.Task, _ struct{}) error {
	var shown match.Match
	var reply *view.Reply
	err := d.look(ctx, t, club.Origin{}, func(tx *club.Tx, s view.Scene) error {
		m, err := tx.Running()
		switch {
		case err != nil || !m.Voting():
			return nil
		case m.Memo.Crowd.Board == 0 && !m.Shut(): // The board is not out yet, or its id not yet stored.
			return task.Again(time.Second)
		}
		shown, reply = m, s.Tally(m)
		return task.WaitUntil(tx.Poll().Written.Add(club.EditSpacing))
	})
	if err != nil || reply == nil || shown.Memo.Crowd.Board == 0 {
		return d.finish(t, err)
	}
	_, err = d.Edit(ctx, t.Place, shown.Memo.Crowd.Board, reply, func() bool {
		m, runs := d.running(t.Place, shown.ID)
		return runs && m.Memo.Crowd.Board == shown.Memo.Crowd.Board
	})
	if err != nil {
		return d.finish(t, err)
	}
	return d.complete(t, func(tx *club.Tx) error { tx.Tallied(); return nil })
}

func (d *Duties) checkShut(_ context.Context, t task.Task, _ struct{}) error {
	at := d.Club.Now(t.Place)
	at.Uptime = t.Due
	return d.Club.Update(at, func(tx *club.Tx) error { tx.UpdateShut(); return nil })
}
