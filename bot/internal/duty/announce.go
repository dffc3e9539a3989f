package duty

import (
	"context"
	"errors"
	"time"

	"chessbot/bot/internal/club"
	"chessbot/bot/internal/match"
	"chessbot/bot/internal/task"
	"chessbot/bot/internal/text"
	"chessbot/bot/internal/view"
	"chessbot/storage"
)

func (d *Duties) announce(ctx context.Context, t task.Task, n club.Notice) error {
	letter := Letter{Place: t.Place, Origin: n.Origin, Nonce: n.Nonce, Owed: true}
	if turn, open := d.openTurn(t.Place); open && n.Answered && n.Game == turn.game && n.Origin == (club.Origin{}) {
		letter.Origin.Placeholder, letter.PingIfNew, n.QueenByDefault = turn.board, true, turn.queenByDefault
	}
	var m match.Match
	err := d.look(ctx, t, n.Origin, func(tx *club.Tx, s view.Scene) (err error) {
		m, err = tx.Subject(n)
		if err == nil {
			letter.Reply = s.Notice(n, m)
		}
		return err
	})
	var id storage.MessageID
	if err == nil {
		letter.PingIfNew = letter.PingIfNew && m.Ending == nil
		id, err = d.Send(ctx, letter)
	}
	if id != 0 && n.Kind == club.Moved && m.ComputerToMove() {
		d.unanswered.Store(t.Place, openTurn{m.ID, id, time.Now(), n.QueenByDefault})
	}
	if _, setAside := errors.AsType[club.Refusal](err); setAside {
		err = nil // its game could not be read, and is no more
	}
	return d.finish(t, err)
}

// forget takes one commit a task, and answers with the last.
func (d *Duties) forget(ctx context.Context, t task.Task, e club.Erasure) error {
	done, origin := false, e.Origin
	err := d.complete(t, func(tx *club.Tx) error {
		tx.Origin = origin
		done = tx.Forget(t.Member, e.Moderator)
		return nil
	})
	if err != nil || !done {
		return err
	}
	// The work is stored, and its task gone: like any plain answer, this one is not owed.
	if v, err := d.voice(ctx, t, origin); err == nil {
		_, _ = d.Send(ctx, Letter{Reply: v.Whisper(text.M("forget.done")), Place: t.Place, Origin: origin, Nonce: club.NewNonce()})
	}
	return nil
}

func (d *Duties) expireLimits(_ context.Context, t task.Task, _ struct{}) error {
	return d.complete(t, func(tx *club.Tx) error { tx.ExpireLimits(t.Member); return nil })
}
