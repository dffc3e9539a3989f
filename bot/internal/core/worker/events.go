package worker

import (
	"cmp"
	"context"
	"errors"
	"hash/crc32"
	"time"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/schedule/task"
	"chessbot/storage"
)

// lookAtEvent reads the whole of an event from a snapshot, with a voice for its home.
func (w *Worker) lookAtEvent(ctx context.Context, t task.Task, id event.ID, origin club.Origin, read func(*club.Tx, view.Scene, *event.State)) error {
	return w.Read(ctx, t, origin, func(tx *club.Tx, s view.Scene) error {
		e, _ := tx.Event(id)
		read(tx, s, tx.StateOf(e))
		return nil
	})
}

func (w *Worker) direct(ctx context.Context, t task.Task, id event.ID) error {
	var state *event.State
	err := w.lookAtEvent(ctx, t, id, club.Origin{}, func(_ *club.Tx, _ view.Scene, s *event.State) { state = s })
	if err != nil {
		return w.Finish(t, err)
	}
	now := w.Moment(ctx, t)
	plan := state.Advance(now.Uptime, now.Wall, w.Club.Dice())
	return w.Complete(t, func(tx *club.Tx) error { tx.ApplyPlan(t, state, plan); return nil })
}

func (w *Worker) post(ctx context.Context, t task.Task, p club.EventPost) error {
	message := Message{Place: t.Place, Origin: p.Origin, Nonce: p.Nonce, Owed: true}
	err := w.lookAtEvent(ctx, t, p.Event, p.Origin, func(_ *club.Tx, s view.Scene, state *event.State) {
		message.Reply = s.EventPost(state, p.Post)
	})
	var id storage.MessageID
	if err == nil {
		id, err = w.Send(ctx, message)
	}
	if err != nil {
		return w.Finish(t, err)
	}
	live := club.LivePost{Post: p.Post, Message: id, Digest: digestOf(message.Reply), Written: time.Now().UTC()}
	return w.Complete(t, func(tx *club.Tx) error { tx.RecordPost(p.Event, live); return nil })
}

func digestOf(r *view.Reply) uint32 { return crc32.ChecksumIEEE([]byte(r.Text())) }

// refresh edits those of an event's posts that are out of date.
func (w *Worker) refresh(ctx context.Context, t task.Task, id event.ID) error {
	var posts []club.LivePost
	var replies []*view.Reply
	var written time.Time
	err := w.lookAtEvent(ctx, t, id, club.Origin{}, func(tx *club.Tx, s view.Scene, state *event.State) {
		written = tx.MainPostWritten(id)
		for _, live := range tx.LivePosts(id) {
			if r := s.EventPost(state, live.Post); live.Message != 0 && digestOf(r) != live.Digest {
				posts, replies = append(posts, live), append(replies, r)
			}
		}
	})
	if err == nil && len(posts) > 0 {
		err = task.WaitUntil(written.Add(club.EditSpacing))
	}
	for i := 0; i < len(posts) && err == nil; i++ {
		edited := club.LivePost{Post: posts[i].Post, Digest: digestOf(replies[i])}
		if edited.Message, err = w.Edit(ctx, t.Place, posts[i].Message, replies[i], nil); err == nil {
			err = w.Commit(t, func(tx *club.Tx) error { tx.RecordEdit(id, posts[i].Message, edited); return nil })
		}
	}
	return w.Finish(t, err)
}

var errCannotPost = errors.New("the bot may not post the message on which a thread is to hang")

// build makes a thread for an event's games, in two steps: the message that it hangs on, and the thread.
func (w *Worker) build(ctx context.Context, t task.Task, order club.ThreadOrder) error {
	var v view.Formatter
	var e event.Event
	err := w.Read(ctx, t, club.Origin{}, func(tx *club.Tx, s view.Scene) error {
		e, _ = tx.Event(order.Event)
		v = s.Formatter
		return nil
	})
	switch {
	case err != nil || e.Ending != "":
		return w.Finish(t, err)
	case v.MuteInThreads():
		return w.waitFor(t, e, club.MuteThreads)
	case v.CheckThreads() != nil:
		return w.waitFor(t, e, club.NoNewThreads)
	}
	name := v.BoardName(order.Number)
	if order.Anchor == 0 {
		order.Anchor, err = w.Send(ctx, Message{Reply: v.Say(text.Raw(name)), Place: t.Place, Nonce: order.Nonce, Owed: true})
		if order.Anchor == 0 {
			return w.Finish(t, cmp.Or(err, errCannotPost))
		}
		return w.Complete(t, func(tx *club.Tx) error { tx.Schedule(club.CreateThread.New(t.Place, order)); return nil })
	}
	thread, err := w.Outbox.OpenThread(ctx, t.Place, order.Anchor, name)
	switch {
	case errors.Is(err, ErrTooManyThreads):
		return w.waitFor(t, e, club.TooManyThreads)
	case errors.Is(err, ErrThreadRefused):
		return w.waitFor(t, e, club.NoNewThreads)
	case err != nil && !errors.Is(err, ErrGone):
		return err
	}
	return w.Complete(t, func(tx *club.Tx) error { tx.RecordThread(order, thread); return nil })
}

// seat opens an event's game, but only where it can be played.
func (w *Worker) seat(ctx context.Context, t task.Task, seat club.GameOrder) error {
	var access view.Access
	var e event.Event
	err := w.Read(ctx, t, club.Origin{}, func(tx *club.Tx, s view.Scene) error {
		e, _ = tx.Event(seat.Event)
		access = s.Access
		return nil
	})
	switch {
	case err != nil || e.Ending != "":
		return w.Finish(t, err)
	case access.Locked:
		return w.Complete(t, func(tx *club.Tx) error { tx.AbandonVenue(); return nil })
	case access.MuteInThreads():
		return w.waitFor(t, e, club.MuteThreads)
	}
	return w.openings.Do(ctx, t, func() error {
		return w.Complete(t, func(tx *club.Tx) error { return tx.OpenGame(seat) })
	})
}

func (w *Worker) startArena(_ context.Context, t task.Task, id event.ID) error {
	return w.Complete(t, func(tx *club.Tx) error { return tx.StartArena(id) })
}

// obstaclePause is how often an event that waits for an obstacle looks whether that is gone.
const obstaclePause = task.Again(5 * time.Second)

// waitFor has an event's home told of an obstacle, and the task run again later.
func (w *Worker) waitFor(t task.Task, e event.Event, o club.Obstacle) error {
	return cmp.Or(w.Commit(t, func(tx *club.Tx) error { tx.MeetObstacle(e, o); return nil }), error(obstaclePause))
}

func (w *Worker) tellObstacle(ctx context.Context, t task.Task, note club.ObstacleNote) error {
	message := Message{Place: t.Place, Nonce: note.Nonce, Owed: true}
	err := w.Read(ctx, t, club.Origin{}, func(tx *club.Tx, s view.Scene) error {
		e, _ := tx.Event(note.Event)
		message.Reply = s.Obstacle(&e, note.Obstacle)
		return nil
	})
	if err == nil {
		_, err = w.Send(ctx, message)
	}
	return w.Finish(t, err)
}
