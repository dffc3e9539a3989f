// Package outbox is Discord as an outbox. It finds out what the bot may do in a
// place, and gets a reply there by the best way that is open: as an interaction's
// response, as an edit of its placeholder, or as a message.
package outbox

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"chessbot/bot/internal/chat/discord"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/core/worker"
	"chessbot/bot/internal/schedule/task"
	"chessbot/storage"
)

// A Courier is safe for concurrent use.
type Courier struct {
	Client     *discord.Client
	Cache      *discord.Cache
	ContentOff func() bool
	Log        *slog.Logger
	// OnAnswered is told how long a request has waited for its answer, and OnDropped of each reply that is dropped.
	OnAnswered func(time.Duration)
	OnDropped  func()

	lines lines
	// These are keyed by the id of a request. An interaction's token is never stored, so after a restart
	// what is owed goes to the channel.
	unanswered   sync.Map // It holds requests.
	placeholders sync.Map // It holds the discord.Sent of responses.
}

// Expect has the next letter for a request sent as its answer. The responder is nil for a typed command.
// Call the function that Expect returns once no such letter can be posted any more.
func (c *Courier) Expect(ctx context.Context, id storage.MessageID, arrived time.Time, r *discord.Responder) (release func()) {
	c.unanswered.Store(id, request{arrived, r})
	return func() {
		if _, unused := c.unanswered.LoadAndDelete(id); unused && r != nil {
			go r.Drop(ctx)
		}
	}
}

// post takes the best way that is open: a response, an edit of the placeholder, or a new message.
func (c *Courier) post(ctx context.Context, l worker.Letter, r *discord.Responder, post discord.Post) (discord.Sent, error) {
	if r != nil {
		return r.Send(ctx, post)
	}
	placeholder, isResponse := take[discord.Sent](&c.placeholders, l.Origin.Request)
	if !isResponse {
		placeholder = discord.Sent{Channel: post.Channel, ID: discord.ID(l.Origin.Placeholder)}
	}
	if !isResponse && placeholder.ID == 0 {
		return c.send(ctx, l, post)
	}
	if len(post.Pings) == 0 || l.PingIfNew { // An edit pings nobody.
		err := c.Client.Edit(ctx, placeholder, post)
		if _, heldUp := errors.AsType[discord.HeldUp](err); !heldUp && !discord.IsRefusal(err) {
			return placeholder, err
		}
		c.Log.Info("sending a new message in place of an edit", "channel", l.Place.Channel, "error", err)
	}
	sent, err := c.send(ctx, l, post)
	if err == nil {
		go c.Client.Discard(ctx, placeholder)
	}
	return sent, err
}

func take[T any](m *sync.Map, id storage.MessageID) (T, bool) {
	stored, _ := m.LoadAndDelete(id)
	value, found := stored.(T)
	return value, found
}

// send posts nothing where Discord is sure to refuse it: refusals count toward a ban.
func (c *Courier) send(ctx context.Context, l worker.Letter, post discord.Post) (discord.Sent, error) {
	s := c.cached(l.Place)
	if !s.permissions.Has(s.neededToSend()) {
		return discord.Sent{}, nil
	}
	if l.Origin.Typed && s.permissions.Has(discord.ReadHistory) {
		post.ReplyTo = discord.ID(l.Origin.Request)
	}
	return c.Client.Send(ctx, post)
}

// Delete implements worker.Outbox.
func (c *Courier) Delete(ctx context.Context, place storage.Place, message storage.MessageID) {
	c.Client.Discard(ctx, discord.Sent{Channel: discord.ID(place.Channel), ID: discord.ID(message)})
}

// OpenThread implements worker.Outbox.
func (c *Courier) OpenThread(ctx context.Context, parent storage.Place, anchor storage.MessageID, name string) (storage.ChannelID, error) {
	thread, err := c.Client.CreateThread(ctx, discord.ID(parent.Channel), discord.ID(anchor), name)
	if discord.IsUnknownChannel(err) || discord.IsUnknownMessage(err) {
		return 0, worker.ErrGone
	}
	if discord.IsThreadCap(err) {
		return 0, worker.ErrTooManyThreads
	}
	if err != nil {
		c.Log.Warn("cannot create a thread", "channel", parent.Channel, "error", err)
		if discord.IsRefusal(err) {
			return 0, worker.ErrThreadRefused
		}
		return 0, err
	}
	c.Cache.Add(thread)
	return storage.ChannelID(thread.ID), nil
}

// Render words and draws a reply for Discord.
func Render(reply *view.Reply) discord.Post {
	m := reply.Render()
	post := discord.Post{Content: m.Text, Private: reply.Private, WithoutFiles: reply.WithoutFiles}
	for _, file := range m.Files {
		post.Files = append(post.Files, discord.File(file))
	}
	for _, button := range m.Buttons {
		post.Buttons = append(post.Buttons, discord.Button(button))
	}
	for _, menu := range m.Menus {
		options := make([]discord.MenuOption, len(menu.Options))
		for i, o := range menu.Options {
			options[i] = discord.MenuOption(o)
		}
		post.Menus = append(post.Menus, discord.Menu{ID: menu.ID, Placeholder: menu.Placeholder, Options: options})
	}
	for _, member := range reply.Pings {
		post.Pings = append(post.Pings, discord.ID(member))
	}
	return post
}

// ArchiveThread implements worker.Outbox.
func (c *Courier) ArchiveThread(ctx context.Context, thread storage.Place) error {
	last := new(slot)
	c.lines.join(thread, last)
	defer c.lines.leave(thread, last)
	err := last.wait(ctx)
	if err == nil {
		err = c.Client.ArchiveThread(ctx, discord.ID(thread.Channel))
	}
	if discord.IsRefusal(err) {
		c.Log.Info("cannot archive a thread", "channel", thread.Channel, "error", err)
		return nil
	}
	return err
}

// A request waits for its answer.
type request struct {
	arrived   time.Time
	responder *discord.Responder // It is nil for a typed command.
}

// Post implements worker.Outbox. An interaction's answer joins the line only if it must keep a game's order.
func (c *Courier) Post(l worker.Letter) func(context.Context) (storage.MessageID, error) {
	req, answers := take[request](&c.unanswered, l.Origin.Request)
	s := &slot{urgent: l.Urgent, direct: req.responder != nil, member: l.Member}
	inLine := s.urgent || !s.direct
	if inLine && !c.lines.join(l.Place, s) {
		c.OnDropped()
		return func(context.Context) (storage.MessageID, error) { return 0, nil }
	}
	return func(ctx context.Context) (storage.MessageID, error) {
		if inLine {
			defer c.lines.leave(l.Place, s)
			if err := s.wait(ctx); err != nil {
				return 0, err
			}
		}
		l.Before(&l)
		id, err := c.deliver(ctx, l, req.responder)
		if err == nil {
			l.After(id)
		}
		if answers {
			c.OnAnswered(time.Since(req.arrived))
		}
		return id, err
	}
}

func (c *Courier) deliver(ctx context.Context, l worker.Letter, r *discord.Responder) (storage.MessageID, error) {
	post := Render(l.Reply)
	post.Channel, post.Nonce, post.Owed = discord.ID(l.Place.Channel), l.Nonce, l.Owed
	sent, err := c.post(ctx, l, r, post)
	switch {
	case discord.IsUnknownChannel(err):
		return 0, worker.ErrGone
	case discord.IsRefusal(err):
		c.Log.Warn("cannot send a reply", "channel", l.Place.Channel, "error", err)
		return 0, nil
	case err == nil && l.Placeholder && sent.Response():
		c.placeholders.Store(l.Origin.Request, sent)
	}
	return storage.MessageID(sent.ID), err
}

// Edit implements worker.Outbox.
func (c *Courier) Edit(ctx context.Context, place storage.Place, message storage.MessageID, r *view.Reply) error {
	post := Render(r)
	post.Channel = discord.ID(place.Channel)
	err := c.Client.Edit(ctx, discord.Sent{Channel: post.Channel, ID: discord.ID(message)}, post)
	switch wait, heldUp := errors.AsType[discord.HeldUp](err); {
	case heldUp:
		return task.Again(wait)
	case discord.IsUnknownChannel(err):
		return worker.ErrGone
	case discord.IsRefusal(err):
		c.Log.Info("cannot edit a message", "channel", place.Channel, "error", err)
		return worker.ErrCannotEdit
	}
	return err
}
