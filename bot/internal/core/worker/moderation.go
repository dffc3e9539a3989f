package worker

import (
	"context"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/schedule/task"
)

func (w *Worker) intervene(_ context.Context, t task.Task, i club.Ruling) error {
	return w.Complete(t, func(tx *club.Tx) error { tx.ApplyRuling(i, t.Member); return nil })
}

func (w *Worker) replay(_ context.Context, t task.Task, r club.Replay) error {
	return w.Complete(t, func(tx *club.Tx) error { return tx.Replay(r) })
}

func (w *Worker) feed(ctx context.Context, t task.Task, e club.Entry) error {
	message := Message{Place: t.Place, Nonce: e.Nonce, Owed: true}
	err := w.Read(ctx, t, club.Origin{}, func(tx *club.Tx, s view.Scene) error {
		m, missing := tx.Numbered(e.Game)
		if e.Game == 0 || missing == nil && tx.ReadersMaySee(club.VenueOf(m)) { // A bar has no game.
			message.Reply = s.Entry(e, m, t.Member)
		}
		return nil
	})
	if err == nil && message.Reply != nil {
		_, err = w.Send(ctx, message)
	}
	return w.Finish(t, err)
}
