package worker

import (
	"context"
	"errors"
	"time"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/schedule/task"
	"chessbot/chess"
	"chessbot/storage"
)

// Send posts a message for a task, and returns when it is out. The task's queue goes on meanwhile, so the
// task must change no game afterwards.
func (w *Worker) Send(ctx context.Context, l Message) (storage.MessageID, error) {
	deliver := w.Post(l)
	task.Detach(ctx)
	return deliver(ctx)
}

func (w *Worker) tidy(ctx context.Context, t task.Task, board storage.MessageID) error {
	w.Outbox.Delete(ctx, t.Place, board)
	return nil
}

// An openTurn is the reply to a move against the computer, for as long as it is the
// bot's last message there. An answer that comes soon is edited into it.
type openTurn struct {
	game           storage.GameID
	board          storage.MessageID
	sent           time.Time
	queenByDefault chess.Move
}

func (w *Worker) openTurn(place storage.Place) (openTurn, bool) {
	const stillWatching = 10 * time.Second
	stored, _ := w.unanswered.Load(place)
	turn, found := stored.(openTurn)
	return turn, found && time.Since(turn.sent) <= stillWatching
}

// Post is Outbox.Post, and does what follows from a message's being out. All messages go this way.
func (w *Worker) Post(l Message) (deliver func(context.Context) (storage.MessageID, error)) {
	before, after := l.Before, l.After
	l.Before = func(l *Message) {
		if before != nil {
			before(l)
		}
		if !l.IsPrivate() || l.Origin.Typed {
			w.unanswered.Delete(l.Place)
		}
	}
	l.After = func(id storage.MessageID) {
		if shown, isBoard := l.ShownGame(); isBoard && id != 0 {
			w.boardSent(shown, id)
		}
		if after != nil {
			after(id)
		}
	}
	return w.Outbox.Post(l)
}

// A lastBoard is the message that a game's next board deletes. The game's record says so too, but only
// after the next commit, and several boards may be worded before that.
type lastBoard struct {
	game     storage.GameID
	revision int
	message  storage.MessageID
}

// boardSent records a board, and has the one before it deleted where the server wants that.
func (w *Worker) boardSent(shown club.ShownGame, id storage.MessageID) {
	stored, _ := w.lastBoards.Load(shown.Place)
	last, found := stored.(lastBoard)
	if !found || last.game != shown.ID {
		last = lastBoard{message: shown.Memo.LastBoard}
	}
	if last.revision > shown.Revision { // A newer board has overtaken this one.
		return
	}
	if shown.Tidy && last.message != 0 && last.message != id {
		w.Club.Tasks.Add(club.Tidy.New(shown.Place, last.message))
	}
	replaceable := shown.Tidy && !shown.Stays
	if replaceable && shown.Ending == nil && shown.Memo.FirstBoard != id {
		w.lastBoards.Store(shown.Place, lastBoard{shown.ID, shown.Revision, id})
	} else {
		w.lastBoards.Delete(shown.Place)
	}
	w.Club.RecordBoardSent(shown.Match, id, replaceable)
}

// Edit brings a message up to date for a task, whose queue goes on meanwhile. If Discord holds the edit
// up, the task runs again later, and so only the newest form is ever sent. A message that is gone is sent
// anew if stillWanted is nil or agrees. Edit returns the id of the message that now holds the reply.
func (w *Worker) Edit(ctx context.Context, place storage.Place, message storage.MessageID, r *view.Reply,
	stillWanted func() bool) (storage.MessageID, error) {
	task.Detach(ctx)
	err := w.Outbox.Edit(ctx, place, message, r)
	if !errors.Is(err, ErrCannotEdit) {
		return message, err
	}
	if stillWanted != nil && !stillWanted() {
		return 0, nil
	}
	id, err := w.Send(ctx, Message{Reply: r, Place: place, Nonce: club.NewNonce(), Owed: true})
	if id != 0 {
		w.Outbox.Delete(ctx, place, message)
	}
	return id, err
}
