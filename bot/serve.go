package bot

import (
	"errors"
	"runtime/debug"
	"time"

	"chessbot/bot/internal/command"
	"chessbot/bot/internal/discord"
	"chessbot/storage"
)

// serve applies a member's request and answers it. It runs on the channel's
// worker, as does all in this file. The responder is nil for a message.
func (b *bot) serve(req command.Request, s site, responder *discord.Responder) {
	b.runTimer(req.Place, req.Uptime)
	b.prepare(&req, s)
	out := b.commands.Handle(req)
	if out.Thread != nil {
		out = b.startInThread(req, out.Thread)
	}
	b.conclude(req, s, out, responder)
	b.metrics.countCommand(out, time.Since(req.At))
}

// unasked runs and announces something that no member asked for.
func (b *bot) unasked(req command.Request, step func(command.Request) command.Outcome) {
	if s, ok := b.locate(req.Place); ok {
		b.prepare(&req, s)
		b.conclude(req, s, step(req), nil)
	}
}

// prepare comes before every commit of a request.
func (b *bot) prepare(req *command.Request, s site) {
	b.uptime.NoteAlive(900 * time.Millisecond)
	b.describe(req, s)
}

// conclude does what is left after a commit.
func (b *bot) conclude(req command.Request, s site, out command.Outcome, responder *discord.Responder) {
	b.watch(out.Game)
	if out.Reply == nil || responder == nil && req.Bot.CannotSend {
		if responder != nil {
			responder.Drop(b.sending)
		}
		return
	}
	send, post := b.client.Send, render(out.Reply)
	post.Channel, post.Nonce = discord.ID(req.Place.Channel), out.Answer.Nonce
	if responder != nil {
		send = responder.Send
	} else if s.permissions.Has(discord.ReadHistory) {
		post.ReplyTo = discord.ID(out.Answer.ReplyTo)
	}
	edit, err := send(b.sending, post)
	if out.Marked && !discord.IsTemporary(err) && !errors.Is(err, discord.ErrBadToken) {
		b.commands.Answered(req.Place)
	}
	switch {
	case discord.IsUnknownChannel(err):
		b.abandon(req.Place)
	case err != nil:
		b.log.Warn("cannot send a reply", "channel", req.Place.Channel, "error", err)
		if out.Marked && discord.IsTemporary(err) {
			b.fallBehind(req.Place)
			b.sweeper.Add([]storage.Place{req.Place}, nil)
		}
	case out.Report != nil:
		b.report(out.Report, edit)
	}
}

func render(reply *command.Reply) discord.Post {
	m := reply.Render()
	post := discord.Post{Content: m.Text, Private: reply.Private}
	if m.File != nil {
		post.Files = []discord.File{discord.File(*m.File)}
	}
	for _, button := range m.Buttons {
		post.Buttons = append(post.Buttons, discord.Button(button))
	}
	for _, member := range reply.Pings {
		post.Pings = append(post.Pings, discord.ID(member))
	}
	return post
}

// startInThread makes the thread, outside any transaction, and has the request
// handled again in it. If there can be no thread, the game is played here.
func (b *bot) startInThread(req command.Request, plan *command.Thread) command.Outcome {
	answer := command.AnswerTo(req)
	thread, err := b.client.CreateThread(b.sending, discord.ID(req.Place.Channel), discord.ID(answer.ReplyTo), plan.Name)
	req.Claimed = true
	if err != nil {
		b.log.Warn("cannot create a thread", "channel", req.Place.Channel, "error", err)
		req.Bot.CanThread = false
		return b.commands.Handle(req)
	}
	b.cache.Add(thread)
	req.ID, req.OwnThread, req.Place.Channel = 0, true, storage.ChannelID(thread.ID)
	select {
	case <-b.queues.Run(req.Place, func() { b.unasked(req, b.commands.Handle) }):
	case <-b.sending.Done():
	}
	return command.Outcome{Command: "start", Reply: plan.Link(req.Place.Channel), Answer: answer}
}

// abandon aborts the game in a place that is deleted.
func (b *bot) abandon(place storage.Place) {
	b.commands.Answered(place)
	if b.games.has(place) {
		b.watch(b.commands.ChannelDeleted(b.arrival(place)).Game)
	}
}

// guard lets a panic cost one job, and no more.
func (b *bot) guard(run func()) {
	defer func() {
		if cause := recover(); cause != nil {
			b.log.Error("recovered from a panic; please report it", "panic", cause, "stack", string(debug.Stack()))
		}
	}()
	run()
}

// inBackground starts work that shutting down waits for. Once that has begun, none is started.
func (b *bot) inBackground(run func()) {
	b.starting.Lock()
	defer b.starting.Unlock()
	if !b.draining {
		b.background.Go(func() { b.guard(run) })
	}
}
