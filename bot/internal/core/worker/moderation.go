package worker

import (
	"context"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/schedule/task"
)

func (d *Duties) intervene(_ context.Context, t task.Task, i club.Intervention) error {
	return d.complete(t, func(tx *club.Tx) error { tx.Intervened(i, t.Member); return nil })
}

func (d *Duties) replay(_ context.Context, t task.Task, r club.Replay) error {
	return d.complete(t, func(tx *club.Tx) error { return tx.Replay(r) })
}

func (d *Duties) feed(ctx context.Context, t task.Task, e club.Entry) error {
	letter := Letter{Place: t.Place, Nonce: e.Nonce, Owed: true}
	err := d.look(ctx, t, club.Origin{}, func(tx *club.Tx, s view.Scene) error {
		m, missing := tx.Numbered(e.Game)
		if e.Game == 0 || missing == nil && tx.ReadersMaySee(club.VenueOf(m)) { // A bar has no game.
			letter.Reply = s.Entry(e, m, t.Member)
		}
		return nil
	})
	if err == nil && letter.Reply != nil {
		_, err = d.Send(ctx, letter)
	}
	return d.finish(t, err)
}
