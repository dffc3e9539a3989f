package worker

import (
	"cmp"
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

// threadPatience is short because Discord's limit on new threads lasts minutes.
const threadPatience = 3 * time.Second

// openThread hangs the thread on a message, which makes asking twice harmless: on
// the member's own, or else on a placeholder. The game, its board and the link are
// then one commit. Without a thread, the game starts where it was asked for.
func (w *Worker) openThread(ctx context.Context, t task.Task, plan club.ThreadPlan) error {
	v, err := w.Formatter(ctx, t, plan.Origin)
	if err == nil && !plan.Origin.Typed && plan.Origin.Placeholder == 0 {
		plan.Origin.Placeholder, err = w.placeAnchor(ctx, t, plan, v)
	}
	if err != nil {
		return w.Finish(t, err)
	}
	anchor := plan.Origin.Placeholder
	if plan.Origin.Typed {
		anchor = plan.Origin.Request
	}
	task.Detach(ctx)
	if anchor != 0 {
		limited, cancel := context.WithTimeout(ctx, threadPatience)
		defer cancel()
		plan.Thread, err = w.Outbox.OpenThread(limited, t.Place, anchor, v.ThreadName(plan.Terms.Starter.Name, plan.Terms.Opponent.Name))
	}
	if err != nil && ctx.Err() != nil {
		return err // The bot is stopping, and tries again when it is back.
	}
	next := club.StartPlanned.New(t.Place, plan)
	next.Member = t.Member
	return w.Complete(t, func(tx *club.Tx) error { tx.Schedule(next); return nil })
}

func (w *Worker) startPlanned(_ context.Context, t task.Task, plan club.ThreadPlan) error {
	return w.Complete(t, func(tx *club.Tx) error {
		tx.Origin = plan.Origin
		return tx.StartPlanned(plan.Terms, plan.Thread)
	})
}

// placeAnchor answers an interaction with a placeholder, and stores its id in the task.
func (w *Worker) placeAnchor(ctx context.Context, t task.Task, plan club.ThreadPlan, v view.Formatter) (storage.MessageID, error) {
	id, err := w.Send(ctx, Message{
		Reply: v.Say(text.M("guide.thread_coming")), Place: t.Place, Origin: plan.Origin, Nonce: plan.Nonce, Owed: true, Placeholder: true,
	})
	if err != nil {
		return 0, err
	}
	plan.Origin.Placeholder = id
	t.Args = club.OpenThread.New(t.Place, plan).Args
	return id, w.Commit(t, func(tx *club.Tx) error { t.Store(tx.Tx); return nil })
}

// replaceThread gets a new thread for a game whose own was deleted. A private thread is replaced by a
// private one, so that the game stays hidden. The task fails until Discord allows that or the game is over.
func (w *Worker) replaceThread(ctx context.Context, t task.Task, r club.Relocation) error {
	m, waits := w.runningGame(t.Place, r.Game)
	if !waits {
		return w.Finish(t, nil)
	}
	parent := t
	parent.Place.Channel = m.Parent
	v, err := w.Formatter(ctx, parent, club.Origin{})
	if err == nil && r.Anchor == 0 && !m.Memo.PrivateThread {
		r.Anchor, err = w.Send(ctx, Message{Reply: v.Say(text.M("guide.relocating")), Place: parent.Place, Nonce: r.Nonce, Owed: true})
		if r.Anchor != 0 {
			return w.Complete(t, func(tx *club.Tx) error { tx.Schedule(club.ReplaceThread.New(t.Place, r)); return nil })
		}
		err = cmp.Or(err, ErrCannotPost)
	}
	next := club.Relocate
	if err == nil {
		r.Thread, err = w.Outbox.OpenThread(ctx, parent.Place, r.Anchor, v.ThreadName(m.Seats[0].Name, m.Seats[1].Name))
		if errors.Is(err, ErrGone) && r.Anchor != 0 { // Either the anchor or the parent is deleted. Another anchor will tell which.
			next, r = club.ReplaceThread, club.Relocation{Game: r.Game, Nonce: club.NewNonce()}
		}
	}
	if err != nil && !errors.Is(err, ErrGone) {
		return err
	}
	return w.Complete(t, func(tx *club.Tx) error { tx.Schedule(next.New(t.Place, r)); return nil })
}

// runningGame returns a place's game, if that is still the one with an id.
func (w *Worker) runningGame(place storage.Place, id storage.GameID) (m match.Match, runs bool) {
	err := w.Club.View(w.Club.Now(place), func(tx *club.Tx) (err error) { m, err = tx.Running(); return err })
	return m, err == nil && m.ID == id
}

func (w *Worker) relocate(_ context.Context, t task.Task, r club.Relocation) error {
	return w.Complete(t, func(tx *club.Tx) error { tx.MoveToThread(r); return nil })
}

func (w *Worker) archiveThread(ctx context.Context, t task.Task, _ struct{}) error {
	if _, inUse := w.Club.Index.At(t.Place); inUse {
		return w.Finish(t, nil)
	}
	task.Detach(ctx)
	return w.Finish(t, w.Outbox.ArchiveThread(ctx, t.Place))
}

// ErrCannotPost says that the bot may not write in a place. The task is tried again.
var ErrCannotPost = errors.New("the bot may not post the message on which a thread is to hang")
