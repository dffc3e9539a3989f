package tournament

import (
	"cmp"
	"context"
	"errors"
	"hash/crc32"
	"time"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/core/worker"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/schedule/task"
	"chessbot/storage"
)

func advance(ctx context.Context, w *worker.Worker, t task.Task, id event.ID) error {
	var state *event.State
	err := lookAtEvent(ctx, w, t, id, club.Origin{}, func(_ *club.Tx, _ view.Scene, s *event.State) { state = s })
	if err != nil {
		return w.Finish(t, err)
	}
	now := w.Moment(ctx, t)
	plan := state.Advance(now.Uptime, now.Wall, w.Club.Dice())
	return w.Complete(t, func(tx *club.Tx) error { applyPlan(tx, t, state, plan); return nil })
}

func sendPost(ctx context.Context, w *worker.Worker, t task.Task, p eventPost) error {
	message := worker.Message{Place: t.Place, Origin: p.Origin, Nonce: p.Nonce, Owed: true}
	err := lookAtEvent(ctx, w, t, p.Event, p.Origin, func(_ *club.Tx, s view.Scene, state *event.State) {
		message.Reply = postReply(s, state, p.Post)
	})
	var id storage.MessageID
	if err == nil {
		id, err = w.Send(ctx, message)
	}
	if err != nil {
		return w.Finish(t, err)
	}
	live := livePost{Post: p.Post, Message: id, Digest: digestOf(message.Reply), Written: time.Now().UTC()}
	return w.Complete(t, func(tx *club.Tx) error { recordPost(tx, p.Event, live); return nil })
}

// refreshOutdated edits those of an event's posts that are out of date.
func refreshOutdated(ctx context.Context, w *worker.Worker, t task.Task, id event.ID) error {
	var posts []livePost
	var replies []*view.Reply
	var written time.Time
	err := lookAtEvent(ctx, w, t, id, club.Origin{}, func(tx *club.Tx, s view.Scene, state *event.State) {
		written = mainPostWritten(tx, id)
		for _, live := range livePostsOf(tx, id) {
			if r := postReply(s, state, live.Post); live.Message != 0 && digestOf(r) != live.Digest {
				posts, replies = append(posts, live), append(replies, r)
			}
		}
	})
	if err == nil && len(posts) > 0 {
		err = task.WaitUntil(written.Add(club.EditSpacing))
	}
	for i := 0; i < len(posts) && err == nil; i++ {
		edited := livePost{Post: posts[i].Post, Digest: digestOf(replies[i])}
		if edited.Message, err = w.Edit(ctx, t.Place, posts[i].Message, replies[i], nil); err == nil {
			err = w.Commit(t, func(tx *club.Tx) error { recordEdit(tx, id, posts[i].Message, edited); return nil })
		}
	}
	return w.Finish(t, err)
}

// makeThread makes a thread for an event's games, in two steps: the message that it hangs on, and the thread.
func makeThread(ctx context.Context, w *worker.Worker, t task.Task, order threadOrder) error {
	var v view.Formatter
	var e event.Event
	err := w.Read(ctx, t, club.Origin{}, func(tx *club.Tx, s view.Scene) error {
		e, _ = getEvent(tx, order.Event)
		v = s.Formatter
		return nil
	})
	switch {
	case err != nil || e.Ending != "":
		return w.Finish(t, err)
	case v.MuteInThreads():
		return waitFor(w, t, e, muteThreads)
	case checkThreads(v) != nil:
		return waitFor(w, t, e, noNewThreads)
	}
	name := boardName(v, order.Number)
	if order.Anchor == 0 {
		order.Anchor, err = w.Send(ctx, worker.Message{Reply: v.Say(text.Raw(name)), Place: t.Place, Nonce: order.Nonce, Owed: true})
		if order.Anchor == 0 {
			return w.Finish(t, cmp.Or(err, worker.ErrCannotPost))
		}
		return w.Complete(t, func(tx *club.Tx) error { tx.Schedule(createThread.New(t.Place, order)); return nil })
	}
	thread, err := w.Outbox.OpenThread(ctx, t.Place, order.Anchor, name)
	switch {
	case errors.Is(err, worker.ErrTooManyThreads):
		return waitFor(w, t, e, tooManyThreads)
	case errors.Is(err, worker.ErrThreadRefused):
		return waitFor(w, t, e, noNewThreads)
	case err != nil && !errors.Is(err, worker.ErrGone):
		return err
	}
	return w.Complete(t, func(tx *club.Tx) error { recordThread(tx, order, thread); return nil })
}

// openWherePlayable opens an event's game, but only where it can be played.
func openWherePlayable(ctx context.Context, w *worker.Worker, t task.Task, seat gameOrder) error {
	var access view.Access
	var e event.Event
	err := w.Read(ctx, t, club.Origin{}, func(tx *club.Tx, s view.Scene) error {
		e, _ = getEvent(tx, seat.Event)
		access = s.Access
		return nil
	})
	switch {
	case err != nil || e.Ending != "":
		return w.Finish(t, err)
	case access.Locked:
		return w.Complete(t, func(tx *club.Tx) error { placeDeleted(tx); return nil })
	case access.MuteInThreads():
		return waitFor(w, t, e, muteThreads)
	}
	return w.Pool("event games", openingsAtOnce).Do(ctx, t, func() error {
		return w.Complete(t, func(tx *club.Tx) error { return openGame(tx, seat) })
	})
}

func sendObstacle(ctx context.Context, w *worker.Worker, t task.Task, note obstacleNote) error {
	return w.Tell(ctx, t, note.Nonce, func(tx *club.Tx, s view.Scene) *view.Reply {
		e, _ := getEvent(tx, note.Event)
		return obstacleReply(s, &e, note.Obstacle)
	})
}

// lookAtEvent reads the whole of an event from a snapshot, with a scene for its home.
func lookAtEvent(ctx context.Context, w *worker.Worker, t task.Task, id event.ID, origin club.Origin,
	read func(*club.Tx, view.Scene, *event.State)) error {
	return w.Read(ctx, t, origin, func(tx *club.Tx, s view.Scene) error {
		e, _ := getEvent(tx, id)
		read(tx, s, stateOf(tx, e))
		return nil
	})
}

func digestOf(r *view.Reply) uint32 { return crc32.ChecksumIEEE([]byte(r.Text())) }

// obstaclePause is how often an event that waits for an obstacle looks whether that is gone.
const obstaclePause = task.Again(5 * time.Second)

// waitFor has an event's home told of an obstacle, and the task run again later.
func waitFor(w *worker.Worker, t task.Task, e event.Event, o obstacle) error {
	return cmp.Or(w.Commit(t, func(tx *club.Tx) error { meetObstacle(tx, e, o); return nil }), error(obstaclePause))
}

// openingsAtOnce is how many games of a round open at a time. All at once, they would be ahead of every
// other channel's move.
const openingsAtOnce = 4
