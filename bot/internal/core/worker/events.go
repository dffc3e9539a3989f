package worker

import (
	"cmp"
	"context"
	"errors"
	"hash/crc32"
	"time"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/event"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/schedule/task"
	"chessbot/storage"
)

// lookAtEvent reads the whole of an event from a snapshot, with a voice for its home.
func (d *Duties) lookAtEvent(ctx context.Context, t task.Task, id event.ID, origin club.Origin, read func(*club.Tx, view.Scene, *event.State)) error {
	return d.look(ctx, t, origin, func(tx *club.Tx, s view.Scene) error {
		e, _ := tx.Event(id)
		read(tx, s, tx.StateOf(e))
		return nil
	})
}

func (d *Duties) direct(ctx context.Context, t task.Task, id event.ID) error {
	var state *event.State
	err := d.lookAtEvent(ctx, t, id, club.Origin{}, func(_ *club.Tx, _ view.Scene, s *event.State) { state = s })
	if err != nil {
		return d.finish(t, err)
	}
	now := d.moment(ctx, t)
	plan := state.Advance(now.Uptime, now.Wall, d.Club.Dice())
	return d.complete(t, func(tx *club.Tx) error { tx.Directed(t, state, plan); return nil })
}

func (d *Duties) post(ctx context.Context, t task.Task, p club.EventPost) error {
	letter := Letter{Place: t.Place, Origin: p.Origin, Nonce: p.Nonce, Owed: true}
	err := d.lookAtEvent(ctx, t, p.Event, p.Origin, func(_ *club.Tx, s view.Scene, state *event.State) {
		letter.Reply = s.EventPost(state, p.Post)
	})
	var id storage.MessageID
	if err == nil {
		id, err = d.Send(ctx, letter)
	}
	if err != nil {
		return d.finish(t, err)
	}
	live := club.LivePost{Post: p.Post, Message: id, Digest: digestOf(letter.Reply), Written: time.Now().UTC()}
	return d.complete(t, func(tx *club.Tx) error { tx.Posted(p.Event, live); return nil })
}

func digestOf(r *view.Reply) uint32 { return crc32.ChecksumIEEE([]byte(r.Text())) }

// refresh edits those of an event's posts that are out of date.
func (d *Duties) refresh(ctx context.Context, t task.Task, id event.ID) error {
	var posts []club.LivePost
	var replies []*view.Reply
	var written time.Time
	err := d.lookAtEvent(ctx, t, id, club.Origin{}, func(tx *club.Tx, s view.Scene, state *event.State) {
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
		if edited.Message, err = d.Edit(ctx, t.Place, posts[i].Message, replies[i], nil); err == nil {
			err = d.commit(t, func(tx *club.Tx) error { tx.Edited(id, posts[i].Message, edited); return nil })
		}
	}
	return d.finish(t, err)
}

var errCannotPost = errors.New("the bot may not post the message on which a thread is to hang")

// build makes a thread for an event's games, in two steps: the message that it hangs on, and the thread.
func (d *Duties) build(ctx context.Context, t task.Task, order club.BoardOrder) error {
	var v view.Voice
	var e event.Event
	err := d.look(ctx, t, club.Origin{}, func(tx *club.Tx, s view.Scene) error {
		e, _ = tx.Event(order.Event)
		v = s.Voice
		return nil
	})
	switch {
	case err != nil || e.Ending != "":
		return d.finish(t, err)
	case v.MuteInThreads():
		return d.waitFor(t, e, club.MuteThreads)
	case v.CheckThreads() != nil:
		return d.waitFor(t, e, club.NoNewThreads)
	}
	name := v.BoardName(order.Number)
	if order.Anchor == 0 {
		order.Anchor, err = d.Send(ctx, Letter{Reply: v.Say(text.Raw(name)), Place: t.Place, Nonce: order.Nonce, Owed: true})
		if order.Anchor == 0 {
			return d.finish(t, cmp.Or(err, errCannotPost))
		}
		return d.complete(t, func(tx *club.Tx) error { tx.Schedule(club.Building.New(t.Place, order)); return nil })
	}
	thread, err := d.Outbox.OpenThread(ctx, t.Place, order.Anchor, name)
	switch {
	case errors.Is(err, ErrTooManyThreads):
		return d.waitFor(t, e, club.TooManyThreads)
	case errors.Is(err, ErrThreadRefused):
		return d.waitFor(t, e, club.NoNewThreads)
	case err != nil && !errors.Is(err, ErrGone):
		return err
	}
	return d.complete(t, func(tx *club.Tx) error { tx.Built(order, thread); return nil })
}

// seat opens an event's game, but only where it can be played.
func (d *Duties) seat(ctx context.Context, t task.Task, seat club.Seat) error {
	var access view.Access
	var e event.Event
	err := d.look(ctx, t, club.Origin{}, func(tx *club.Tx, s view.Scene) error {
		e, _ = tx.Event(seat.Event)
		access = s.Access
		return nil
	})
	switch {
	case err != nil || e.Ending != "":
		return d.finish(t, err)
	case access.Locked:
		return d.complete(t, func(tx *club.Tx) error { tx.AbandonVenue(); return nil })
	case access.MuteInThreads():
		return d.waitFor(t, e, club.MuteThreads)
	}
	return d.seatings.Do(ctx, t, func() error {
		return d.complete(t, func(tx *club.Tx) error { return tx.SeatPlayers(seat) })
	})
}

func (d *Duties) startArena(_ context.Context, t task.Task, id event.ID) error {
	return d.complete(t, func(tx *club.Tx) error { return tx.StartArena(id) })
}

// obstaclePause is how often an event that waits for an obstacle looks whether that is gone.
const obstaclePause = task.Again(5 * time.Second)

// waitFor has an event's home told of an obstacle, and the task run again later.
func (d *Duties) waitFor(t task.Task, e event.Event, o club.Obstacle) error {
	return cmp.Or(d.commit(t, func(tx *club.Tx) error { tx.MeetObstacle(e, o); return nil }), error(obstaclePause))
}

func (d *Duties) tellObstacle(ctx context.Context, t task.Task, note club.ObstacleNote) error {
	letter := Letter{Place: t.Place, Nonce: note.Nonce, Owed: true}
	err := d.look(ctx, t, club.Origin{}, func(tx *club.Tx, s view.Scene) error {
		e, _ := tx.Event(note.Event)
		letter.Reply = s.Obstacle(&e, note.Obstacle)
		return nil
	})
	if err == nil {
		_, err = d.Send(ctx, letter)
	}
	return d.finish(t, err)
}
