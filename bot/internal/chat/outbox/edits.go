package outbox

import (
	"context"
	"errors"
	"time"

	"chessbot/bot/internal/chat/discord"
	"chessbot/bot/internal/core/worker"
	"chessbot/storage"
)

// postEdit is Post for a reply that takes the place of a message. The edits of one message have a line of
// their own, so they keep their order and hold up nothing else.
func (o *Outbox) postEdit(m worker.Message, r *discord.Responder) func(context.Context) (storage.MessageID, error) {
	series, s := storage.Place{Server: m.Place.Server, Channel: storage.ChannelID(m.Edit().Series)}, new(slot)
	o.edits.join(series, s)
	return func(ctx context.Context) (storage.MessageID, error) {
		defer o.edits.leave(series, s)
		if err := s.wait(ctx); err != nil {
			return 0, err
		}
		post := Render(m.Reply)
		post.Channel, post.InPlace = discord.ID(m.Place.Channel), true
		if r != nil {
			sent, err := r.Send(ctx, post)
			o.keepPlaceholder(m, sent, err)
			return 0, err
		}
		target, wasAnswered := take[discord.Sent](&o.placeholders, m.Origin.Request)
		if !wasAnswered {
			target = discord.Sent{Channel: post.Channel, ID: discord.ID(m.Edit().Message)}
		}
		return 0, o.editUnlessOutdated(ctx, series, target, post)
	}
}

// editUnlessOutdated waits for as long as Discord holds an edit up, but gives way to a newer one.
func (o *Outbox) editUnlessOutdated(ctx context.Context, series storage.Place, target discord.Sent, post discord.Post) error {
	for o.edits.length(series) == 1 && (target.ID != 0 || target.Response()) {
		err := o.Client.Edit(ctx, target, post)
		wait, heldUp := errors.AsType[discord.HeldUp](err)
		if !heldUp {
			return err
		}
		select {
		case <-time.After(time.Duration(wait)):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// keepPlaceholder remembers a message that a later one is to replace, for as long as an interaction's token lasts.
func (o *Outbox) keepPlaceholder(m worker.Message, sent discord.Sent, err error) {
	const tokenLife = 15 * time.Minute
	if request := m.Origin.Request; err == nil && m.Placeholder && (sent.Response() || m.Edit().Series != 0) {
		o.placeholders.Store(request, sent)
		time.AfterFunc(tokenLife, func() { o.placeholders.Delete(request) })
	}
}
