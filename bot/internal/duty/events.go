package duty

import (
	"cmp"
	"context"
	"errors"
	"hash/crc32"
	"time"

	"chessbot/bot/internal/club"
	"chessbot/bot/internal/event"
	"chessbot/bot/internal/task"
	"chessbot/bot/internal/text"
	"chessbot/bot/internal/view"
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
	now := d.Club.Now(t.Place)
	plan := state.Advance(now.Uptime, now.Wall, d.Club.Dice())
	return d.complete(t, func(tx *club.Tx) error { tx.Directed(t, state, plan); return nil })
}

func (d *Duties) post(ctx context.Context, t task.Task, p club.EventPost) error {
	letter := Letter{Place: t.Place, Origin: p.Origin, Nonce: p.Nonce, Owed: true}
	err := d.lookAtEvent(ctx, t, p.Event, p.Origin, func(_ *club.Tx, s view.Scene, state *event.State) { letter.Reply = s.EventPost(state, p.Post) })
	var live club.LivePost
	if err == nil {
		live, err = d.sendLive(ctx, letter, p.Post)
	}
	if err != nil {
		return d.finish(t, err)
	}
	return d.complete(t, func(tx *club.Tx) error { tx.Posted(p.Event, live); return nil })
}

func digestOf(r *view.Reply) uint32 { return crc32.ChecksumIEEE([]byte(r.Text())) }

func (d *Duties) sendLive(ctx context.Context, l Letter, post event.Post) (club.LivePost, error) {
	id, err := d.Send(ctx, l)
	return club.LivePost{Post: post, Message: id, Digest: digestOf(l.Reply), Written: time.Now().UTC()}, err
}

func (d *Duties) refresh(ctx context.Context, t task.Task, id event.ID) error {
	var posts []club.LivePost
	var letters []Letter
	err := d.lookAtEvent(ctx, t, id, club.Origin{}, func(tx *club.Tx, s view.Scene, state *event.State) {
		for _, live := range tx.LivePosts(id) {
			if r := s.EventPost(state, live.Post); live.Message != 0 && digestOf(r) != live.Digest {
				posts = append(posts, live)
				letters = append(letters, edit(r, t.Place, live.Message))
			}
		}
	})
	for i := 0; i < len(posts) && err == nil; i++ {
		posts[i], err = d.sendLive(ctx, letters[i], posts[i].Post)
	}
	if err != nil || len(posts) == 0 {
		return d.finish(t, err)
	}
	return d.complete(t, func(tx *club.Tx) error {
		for _, live := range posts {
			tx.Posted(id, live)
		}
		return nil
	})
}

var errCannotPost = errors.New("the bot may not post the message on which a thread is to hang")

func (d *Duties) build(ctx context.Context, t task.Task, order club.BoardOrder) error {
	var v view.Voice
	wanted := false
	err := d.look(ctx, t, club.Origin{}, func(tx *club.Tx, s view.Scene) error {
		e, _ := tx.Event(order.Event)
		v, wanted = s.Voice, e.Ending == ""
		return nil
	})
	if err != nil || !wanted {
		return d.finish(t, err)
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
	if err != nil && !errors.Is(err, ErrGone) {
		return err
	}
	return d.complete(t, func(tx *club.Tx) error { tx.Built(order, thread); return nil })
}

func (d *Duties) seat(ctx context.Context, t task.Task, s club.Seat) error {
	if _, err := d.Outbox.Access(ctx, t.Place, club.Origin{}); err != nil {
		return d.finish(t, err)
	}
	return d.seatings.Do(ctx, t, func() error {
		return d.complete(t, func(tx *club.Tx) error { return tx.SeatPlayers(s) })
	})
}
