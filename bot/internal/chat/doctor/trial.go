package doctor

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"chessbot/bot/internal/chat/discord"
	"chessbot/bot/internal/chat/outbox"
	"chessbot/bot/internal/core/view"
)

const reportIt = "if the permissions are right, please report this"

// trial does in a channel each kind of thing that the bot does, as far as its permissions go.
func (v *Visit) trial(ctx context.Context, c *outbox.Outbox, channel discord.Channel) {
	place := outbox.PlaceOf(channel.Guild, channel.ID)
	access, _ := c.KnownAccess(place)
	voice := view.Formatter{Access: access}
	if !v.permissions(voice) {
		return
	}

	post := outbox.Render(voice.Trial())
	post.WithoutFiles = nil // A refused picture is to be seen.
	board, err := v.send(ctx, channel.ID, post)
	parts := "its picture, buttons and menus"
	if access.CannotAttach {
		parts = "its buttons and menus"
	}
	if !v.Step("board", "posted one with "+parts, withRemedy(err)) {
		return
	}
	posted := []discord.Sent{board}
	v.Step("edit", "edited it", withRemedy(v.client.Edit(ctx, board, post)))

	if c.CanReadHistory(place) {
		limited, cancel := context.WithTimeout(ctx, restPatience)
		defer cancel()
		_, err := v.client.NewestMessage(limited, channel.ID)
		v.optional("history", "read it", err, "moves typed during a restart would be missed; "+reportIt)
	}
	if access.CanThread {
		inThread, err := v.tryThread(ctx, board, post)
		if inThread.Channel != 0 {
			posted = append(posted, inThread)
		}
		v.optional("thread", "made one and posted in it", err, "events and games in threads would fail; "+reportIt)
	}
	v.tidy(ctx, posted)
}

func withRemedy(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w; %s", err, reportIt)
}

// permissions reports whether the bot can post.
func (v *Visit) permissions(voice view.Formatter) bool {
	missing := voice.Printer.Print(voice.MissingPermissions())
	switch {
	case voice.CannotSend && voice.Obstacle != "":
		v.fail("permissions", "the thread is locked; unlock it, or give the bot Manage Threads")
	case voice.CannotSend:
		v.fail("permissions", "the bot cannot post there; in the channel's settings, give it "+missing)
	case missing != "":
		v.warn("permissions", "games work, but not all else; in the channel's settings, give the bot "+missing)
	default:
		v.ok("permissions", "the bot has all that it uses")
	}
	return !voice.CannotSend
}

func (v *Visit) send(ctx context.Context, channel discord.ID, post discord.Post) (discord.Sent, error) {
	post.Channel, post.Nonce = channel, discord.ID(rand.Uint64()).String()
	return v.client.Send(ctx, post)
}

func (v *Visit) tryThread(ctx context.Context, anchor discord.Sent, post discord.Post) (discord.Sent, error) {
	thread, err := v.client.CreateThread(ctx, anchor.Channel, anchor.ID, "chessbot doctor")
	if err != nil {
		return discord.Sent{}, err
	}
	return v.send(ctx, thread.ID, post)
}

// tidy has some time of its own, so that it follows a trial that has used up the visit's.
func (v *Visit) tidy(ctx context.Context, posted []discord.Sent) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	var err error
	for _, message := range posted {
		if message.ID != 0 {
			err = errors.Join(err, v.client.Delete(ctx, message))
		}
		if message.Channel != v.Channel {
			err = errors.Join(err, v.client.ArchiveThread(ctx, message.Channel))
		}
	}
	v.optional("clean-up", "deleted the trial's messages, and left no thread open", err, "delete them and the thread by hand")
}
