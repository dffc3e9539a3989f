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

// An Outbox is safe for concurrent use.
type Outbox struct {
	Client     *discord.Client
	Cache      *discord.Cache
	ContentOff func() bool
	Log        *slog.Logger
	// OnAnswered is told how long a request has waited for its answer, and OnDropped of each reply that is dropped.
	OnAnswered func(time.Duration)
	OnDropped  func()

	lines, edits lines
	// These are keyed by the id of a request. An interaction's token is never stored, so after a restart
	// what is owed goes to the channel.
	unanswered   sync.Map // It holds requests.
	placeholders sync.Map // It holds the discord.Sent of responses.
}

// Expect has the next message for a request sent as its answer. The responder is nil for a typed command.
// Call the function that Expect returns once no such message can be posted any more.
func (o *Outbox) Expect(ctx context.Context, id storage.MessageID, arrived time.Time, r *discord.Responder) (release func()) {
	giveUp := func() {
		if _, unused := o.unanswered.LoadAndDelete(id); unused && r != nil {
			go r.Drop(ctx)
		}
	}
	o.unanswered.Store(id, request{arrived: arrived, responder: r, release: giveUp})
	return func() {
		stored, _ := o.unanswered.Load(id)
		if req, _ := stored.(request); !req.kept {
			giveUp()
		}
	}
}

// post takes the best way that is open: a response, an edit of the placeholder, or a new message.
func (o *Outbox) post(ctx context.Context, m worker.Message, r *discord.Responder, post discord.Post) (discord.Sent, error) {
	if r != nil {
		return r.Send(ctx, post)
	}
	placeholder, isResponse := take[discord.Sent](&o.placeholders, m.Origin.Request)
	if !isResponse {
		placeholder = discord.Sent{Channel: post.Channel, ID: discord.ID(m.Origin.Placeholder)}
	}
	if !isResponse && placeholder.ID == 0 {
		return o.send(ctx, m, post)
	}
	if len(post.Pings) == 0 || m.PingIfNew { // An edit pings nobody.
		err := o.Client.Edit(ctx, placeholder, post)
		if _, heldUp := errors.AsType[discord.HeldUp](err); !heldUp && !discord.IsRefusal(err) {
			return placeholder, err
		}
		o.Log.Info("sending a new message in place of an edit", "channel", m.Place.Channel, "error", err)
	}
	sent, err := o.send(ctx, m, post)
	if err == nil {
		go o.Client.Discard(ctx, placeholder)
	}
	return sent, err
}

func take[T any](m *sync.Map, id storage.MessageID) (T, bool) {
	stored, _ := m.LoadAndDelete(id)
	value, found := stored.(T)
	return value, found
}

// send posts nothing where Discord is sure to refuse it: refusals count toward a ban.
func (o *Outbox) send(ctx context.Context, m worker.Message, post discord.Post) (discord.Sent, error) {
	s := o.cached(m.Place)
	if !s.permissions.Has(s.neededToSend()) {
		return discord.Sent{}, nil
	}
	if m.Origin.Typed && s.permissions.Has(discord.ReadHistory) {
		post.ReplyTo = discord.ID(m.Origin.Request)
	}
	return o.Client.Send(ctx, post)
}

// Delete implements worker.Outbox.
func (o *Outbox) Delete(ctx context.Context, place storage.Place, message storage.MessageID) {
	o.Client.Discard(ctx, discord.Sent{Channel: discord.ID(place.Channel), ID: discord.ID(message)})
}

// OpenThread implements worker.Outbox.
func (o *Outbox) OpenThread(ctx context.Context, parent storage.Place, anchor storage.MessageID, name string) (storage.ChannelID, error) {
	thread, err := o.Client.CreateThread(ctx, discord.ID(parent.Channel), discord.ID(anchor), name)
	if discord.IsUnknownChannel(err) || discord.IsUnknownMessage(err) {
		return 0, worker.ErrGone
	}
	if discord.IsThreadCap(err) {
		return 0, worker.ErrTooManyThreads
	}
	if err != nil {
		o.Log.Warn("cannot create a thread", "channel", parent.Channel, "error", err)
		if discord.IsRefusal(err) {
			return 0, worker.ErrThreadRefused
		}
		return 0, err
	}
	o.Cache.Add(thread)
	return storage.ChannelID(thread.ID), nil
}

// Render words and draws a reply for Discord.
func Render(reply *view.Reply) discord.Post {
	m := reply.Render()
	post := discord.Post{Content: m.Text, Private: reply.IsPrivate(), WithoutFiles: reply.WithoutFiles}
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
	for _, member := range reply.Pinged() {
		post.Pings = append(post.Pings, discord.ID(member))
	}
	return post
}

// ArchiveThread implements worker.Outbox.
func (o *Outbox) ArchiveThread(ctx context.Context, thread storage.Place) error {
	last := new(slot)
	o.lines.join(thread, last)
	defer o.lines.leave(thread, last)
	err := last.wait(ctx)
	if err == nil {
		err = o.Client.ArchiveThread(ctx, discord.ID(thread.Channel))
	}
	if discord.IsRefusal(err) {
		o.Log.Info("cannot archive a thread", "channel", thread.Channel, "error", err)
		return nil
	}
	return err
}

// A request waits for its answer.
type request struct {
	arrived   time.Time
	responder *discord.Responder // It is nil for a typed command.
	release   func()             // It gives the request up, unless it has been answered.
	kept      bool
}

// Post implements worker.Outbox. An interaction's answer joins the line only if it must keep a game's order.
func (o *Outbox) Post(m worker.Message) func(context.Context) (storage.MessageID, error) {
	req, answers := take[request](&o.unanswered, m.Origin.Request)
	if m.Edit().Series != 0 {
		return o.postEdit(m, req.responder)
	}
	s := &slot{urgent: m.Urgent, direct: req.responder != nil, member: m.Member}
	inLine := s.urgent || !s.direct
	if inLine && !o.lines.join(m.Place, s) {
		o.OnDropped()
		return func(context.Context) (storage.MessageID, error) { return 0, nil }
	}
	return func(ctx context.Context) (storage.MessageID, error) {
		if inLine {
			defer o.lines.leave(m.Place, s)
			if err := s.wait(ctx); err != nil {
				return 0, err
			}
		}
		m.Before(&m)
		id, err := o.deliver(ctx, m, req.responder)
		if err == nil {
			m.After(id)
		}
		if answers {
			o.OnAnswered(time.Since(req.arrived))
		}
		return id, err
	}
}

func (o *Outbox) deliver(ctx context.Context, m worker.Message, r *discord.Responder) (storage.MessageID, error) {
	post := Render(m.Reply)
	post.Channel, post.Nonce, post.Owed = discord.ID(m.Place.Channel), m.Nonce, m.Owed
	sent, err := o.post(ctx, m, r, post)
	switch {
	case discord.IsUnknownChannel(err):
		return 0, worker.ErrGone
	case discord.IsRefusal(err):
		o.Log.Warn("cannot send a reply", "channel", m.Place.Channel, "error", err)
		return 0, nil
	}
	o.keepPlaceholder(m, sent, err)
	return storage.MessageID(sent.ID), err
}

// Edit implements worker.Outbox.
func (o *Outbox) Edit(ctx context.Context, place storage.Place, message storage.MessageID, r *view.Reply) error {
	post := Render(r)
	post.Channel = discord.ID(place.Channel)
	err := o.Client.Edit(ctx, discord.Sent{Channel: post.Channel, ID: discord.ID(message)}, post)
	switch wait, heldUp := errors.AsType[discord.HeldUp](err); {
	case heldUp:
		return task.Again(wait)
	case discord.IsUnknownChannel(err):
		return worker.ErrGone
	case discord.IsRefusal(err):
		o.Log.Info("cannot edit a message", "channel", place.Channel, "error", err)
		return worker.ErrCannotEdit
	}
	return err
}

// Keep implements worker.Outbox.
func (o *Outbox) Keep(id storage.MessageID) (release func()) {
	req, waits := take[request](&o.unanswered, id)
	if !waits {
		return func() {}
	}
	req.kept = true
	o.unanswered.Store(id, req)
	return req.release
}
