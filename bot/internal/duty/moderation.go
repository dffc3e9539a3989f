package duty

import (
	"cmp"
	"context"

	"chessbot/bot/internal/club"
	"chessbot/bot/internal/match"
	"chessbot/bot/internal/task"
	"chessbot/bot/internal/view"
	"chessbot/storage"
)

func (d *Duties) intervene(_ context.Context, t task.Task, i club.Intervention) error {
	return d.complete(t, func(tx *club.Tx) error { tx.Intervened(i, t.Member); return nil })
}

func (d *Duties) replay(_ context.Context, t task.Task, r club.Replay) error {
	return d.complete(t, func(tx *club.Tx) error { return tx.Replay(r) })
}

func (d *Duties) feed(ctx context.Context, t task.Task, e club.Entry) error {
	var m match.Match
	letter := Letter{Place: t.Place, Nonce: e.Nonce, Owed: true}
	err := d.look(ctx, t, club.Origin{}, func(tx *club.Tx, s view.Scene) error {
		m, _ = tx.Numbered(e.Game) // a bar has none
		letter.Reply = s.Entry(e, m, t.Member)
		return nil
	})
	if err == nil && (e.Game == 0 || d.isPublic(ctx, m)) {
		_, err = d.Send(ctx, letter)
	}
	return d.finish(t, err)
}

// isPublic reports whether everybody can view where a game was played.
func (d *Duties) isPublic(ctx context.Context, m match.Match) bool {
	access, err := d.Outbox.Access(ctx, storage.Place{Server: m.Place.Server, Channel: cmp.Or(m.Parent, m.Place.Channel)}, club.Origin{})
	return err == nil && !access.Hidden && !m.Memo.PrivateThread
}
