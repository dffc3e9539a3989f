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

func (w *Worker) announce(ctx context.Context, t task.Task, n club.Notice) error {
	var m match.Match
	var reply *view.Reply
	err := w.Read(ctx, t, n.Origin, func(tx *club.Tx, s view.Scene) (err error) {
		if m, err = tx.Subject(n); err == nil {
			reply = s.Notice(n, m)
		}
		return err
	})
	if err == nil {
		_, err = w.Send(ctx, w.noticeMessage(t.Place, n, m, reply))
	}
	if _, setAside := errors.AsType[text.Refusal](err); setAside {
		err = nil // Its game could not be read, and is no more.
	}
	if err = w.Finish(t, err); err == nil {
		w.Club.NoticeDone(t.Place, n, m)
	}
	return err
}

// forget takes one commit a task, and answers with the last.
func (w *Worker) forget(ctx context.Context, t task.Task, e club.Erasure) error {
	done, origin := false, e.Origin
	err := w.Complete(t, func(tx *club.Tx) error {
		tx.Origin = origin
		done = tx.Forget(t.Member, e.Moderator)
		return nil
	})
	if err != nil || !done {
		return err
	}
	// The work is stored, and its task gone: like any plain answer, this one is not owed.
	if v, err := w.Formatter(ctx, t, origin); err == nil {
		_, _ = w.Send(ctx, Message{Reply: v.Private(text.M("forget.done")), Place: t.Place, Origin: origin, Nonce: club.NewNonce(),
			Member: t.Member})
	}
	return nil
}

func (w *Worker) expireLimits(_ context.Context, t task.Task, _ struct{}) error {
	return w.Complete(t, func(tx *club.Tx) error { tx.ExpireLimits(t.Member); return nil })
}

// noticeMessage addresses a notice. The computer's answer is edited into the board of the move that it
// answers, if that is still the bot's last message when the answer's turn comes.
func (w *Worker) noticeMessage(place storage.Place, n club.Notice, m match.Match, reply *view.Reply) Message {
	return Message{
		Reply: reply, Place: place, Origin: n.Origin, Nonce: n.Nonce, Owed: true, Urgent: n.Kind != club.Linked,
		Before: func(l *Message) {
			if turn, open := w.openTurn(place); open && n.Answered && n.Game == turn.game && n.Origin == (club.Origin{}) {
				l.Origin.Placeholder, l.PingIfNew = turn.board, m.Ending == nil
				l.NoteQueenByDefault(turn.queenByDefault)
			}
		},
		After: func(id storage.MessageID) {
			if id != 0 && n.Kind == club.Moved && m.ComputerToMove() {
				w.unanswered.Store(place, openTurn{m.ID, id, time.Now(), n.QueenByDefault})
			}
		},
	}
}
