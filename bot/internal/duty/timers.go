package duty

import (
	"context"

	"chessbot/bot/internal/club"
	"chessbot/bot/internal/match"
	"chessbot/bot/internal/task"
	"chessbot/bot/internal/view"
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

func (d *Duties) tally(ctx context.Context, t task.Task, _ struct{}) error {
	var letter Letter
	err := d.look(ctx, t, club.Origin{}, func(tx *club.Tx, s view.Scene) error {
		if m, err := tx.Running(); err == nil && m.Voting() && m.Memo.Crowd.Board != 0 {
			letter = edit(s.Tally(m), t.Place, m.Memo.Crowd.Board)
		}
		return nil
	})
	if err == nil && letter.Reply != nil {
		_, err = d.Send(ctx, letter)
	}
	if err != nil || letter.Reply == nil {
		return d.finish(t, err)
	}
	return d.complete(t, func(tx *club.Tx) error { tx.Tallied(); return nil })
}

func (d *Duties) checkShut(_ context.Context, t task.Task, _ struct{}) error {
	at := d.Club.Now(t.Place)
	at.Uptime = t.Due
	return d.Club.Update(at, func(tx *club.Tx) error { tx.UpdateShut(); return nil })
}
