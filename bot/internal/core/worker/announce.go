package worker

import (
	"context"
	"errors"
	"time"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/schedule/task"
	"chessbot/storage"
)

func (d *Duties) announce(ctx context.Context, t task.Task, n club.Notice) error {
	var m match.Match
	var reply *view.Reply
	err := d.look(ctx, t, n.Origin, func(tx *club.Tx, s view.Scene) (err error) {
		if m, err = tx.Subject(n); err == nil {
			reply = s.Notice(n, m)
		}
		return err
	})
	if err == nil {
		_, err = d.Send(ctx, d.noticeLetter(t.Place, n, m, reply))
	}
	if _, setAside := errors.AsType[club.Refusal](err); setAside {
		err = nil // Its game could not be read, and is no more.
	}
	if err = d.finish(t, err); err == nil {
		d.Club.NoticeDone(t.Place, n, m)
	}
	return err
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
		_, _ = d.Send(ctx, Letter{Reply: v.Whisper(text.M("forget.done")), Place: t.Place, Origin: origin, Nonce: club.NewNonce(), Member: t.Member})
	}
	return nil
}

func (d *Duties) expireLimits(_ context.Context, t task.Task, _ struct{}) error {
	return d.complete(t, func(tx *club.Tx) error { tx.ExpireLimits(t.Member); return nil })
}

// noticeLetter addresses a notice. The computer's answer is edited into the board of the move that it
// answers, if that is still the bot's last message when the answer's turn comes.
func (d *Duties) noticeLetter(place storage.Place, n club.Notice, m match.Match, reply *view.Reply) Letter {
	return Letter{
		Reply: reply, Place: place, Origin: n.Origin, Nonce: n.Nonce, Owed: true, Urgent: n.Kind != club.Linked,
		Before: func(l *Letter) {
			if turn, open := d.openTurn(place); open && n.Answered && n.Game == turn.game && n.Origin == (club.Origin{}) {
				l.Origin.Placeholder, l.PingIfNew = turn.board, m.Ending == nil
				l.NoteQueenByDefault(turn.queenByDefault)
			}
		},
		After: func(id storage.MessageID) {
			if id != 0 && n.Kind == club.Moved && m.ComputerToMove() {
				d.unanswered.Store(place, openTurn{m.ID, id, time.Now(), n.QueenByDefault})
			}
		},
	}
}
