package command

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"strconv"
	"time"

	"chessbot/bot/internal/engine"
	"chessbot/bot/internal/text"
	"chessbot/storage"
)

// A Service handles requests. Those of one place must come one at a time.
type Service struct {
	Store       *storage.Store
	Engine      *engine.Engine
	Log         *slog.Logger
	Random      func() uint64
	Prefix      string // where a server has none of its own
	Language    string // likewise
	IdleTimeout time.Duration
}

// An Outcome is what a request leaves to be done. The zero Outcome is nothing.
type Outcome struct {
	Command string
	Reply   *Reply
	Game    *storage.Game      // as it is now, if it changed
	Answer  storage.Unanswered // how to send Reply
	Marked  bool               // the place is marked unanswered: once Reply is sent, call Answered

	// Report is slow work, whose result replaces Reply.
	Report func(context.Context) *Reply
	// Thread asks for a thread, and for the request to be handled again in it.
	Thread *Thread
}

// A Thread is wanted for a game.
type Thread struct {
	Name string
	Link func(storage.ChannelID) *Reply // answers the request once the game is there
}

// errIgnored leaves a command unanswered, since it was probably meant for another bot.
var errIgnored = errors.New("ignored")

// Handle runs a member's request, unless it has been handled before.
func (s *Service) Handle(req Request) Outcome {
	cmd, args := route(req)
	if req.Missed && !cmd.moves {
		return Outcome{}
	}
	return s.run(req, cmd, args)
}

// run claims a request in the commit that holds its effect. Refusals and reads
// are claimed too: else a "not your turn", delivered again, could succeed later.
func (s *Service) run(req Request, cmd *spec, args []string) (out Outcome) {
	repeated := false
	mute := req.Bot.CannotSend && (req.Via == Prefix || req.Via == Mention)
	err := s.Store.Update(func(tx *storage.Tx) error {
		if repeated = req.ID != 0 && !req.Claimed && !tx.Claim(req.Place, req.ID); !repeated && !mute && !cmd.reads {
			out = s.attempt(tx, req, cmd, args, "fault.internal")
		}
		if req.Missed && out.Game == nil {
			return errIgnored // unclaimed, since its live event may still come and must be answered
		}
		return nil
	})
	failed := err != nil && !errors.Is(err, errIgnored)
	if failed {
		s.Log.Error("cannot write to the database; is the disk full?", "error", err)
		if req.ID != 0 {
			s.Store.Later(func(tx *storage.Tx) { tx.Claim(req.Place, req.ID) })
		}
	}
	switch {
	case repeated || mute || err != nil && (req.Missed || req.Via == Unasked):
		return Outcome{}
	case failed:
		// Run without writing, it is answered if it only reads, and else refused.
		req.Bot.CanThread = false
		return s.view(req, cmd, args, "fault.not_saved")
	case cmd.reads:
		return s.view(req, cmd, args, "fault.internal")
	}
	return out
}

// view runs a handler on a snapshot, outside the writer's way.
func (s *Service) view(req Request, cmd *spec, args []string, failure string) (out Outcome) {
	s.read(func(tx *storage.Tx) { out = s.attempt(tx, req, cmd, args, failure) })
	return out
}

func (s *Service) read(look func(*storage.Tx)) {
	if err := s.Store.View(func(tx *storage.Tx) error { look(tx); return nil }); err != nil {
		s.Log.Error("cannot read the database", "error", err)
	}
}

// attempt runs a handler. If it fails, its writes are taken back and the reply is a refusal.
func (s *Service) attempt(tx *storage.Tx, req Request, cmd *spec, args []string, failure string) Outcome {
	c := &call{Service: s, Request: req, tx: tx, cmd: cmd, args: args, settings: tx.Settings(req.Place.Server)}
	answer := AnswerTo(req)
	c.out = Outcome{Command: cmd.name, Answer: answer}
	err := tx.Try(func(*storage.Tx) (err error) {
		if c.out.Reply, err = c.dispatch(); err != nil || c.out.Game == nil {
			return err
		}
		if req.Bot.CannotSend && req.Via == Interaction {
			return refuse("fault.cannot_send", "Missing", c.missingPermissions())
		}
		if c.out.Reply != nil {
			c.out.Marked = true
			tx.PutUnanswered(req.Place, answer)
		}
		return nil
	})
	if err == nil {
		return c.out
	}
	why, expected := c.explain(err)
	if !expected {
		why = text.M(failure)
		s.Log.Error("a command failed", "command", cmd.name, "channel", req.Place.Channel, "error", err)
	}
	if errors.Is(err, errIgnored) || req.Via == Unasked {
		return Outcome{}
	}
	return Outcome{Command: cmd.name, Reply: c.refusal(why), Answer: answer}
}

// AnswerTo returns the message that a request's reply refers to, if any, and the reply's nonce.
func AnswerTo(req Request) storage.Unanswered {
	const longestNonce = 25
	if req.ID == 0 {
		return storage.Unanswered{Nonce: rand.Text()[:longestNonce]}
	}
	answer := storage.Unanswered{Nonce: strconv.FormatUint(uint64(req.ID), 10)}
	if req.Via != Interaction {
		answer.ReplyTo = req.ID
	}
	return answer
}

// Answered clears a place's mark with the next commit.
func (s *Service) Answered(place storage.Place) {
	s.Store.Later(func(tx *storage.Tx) { tx.PutUnanswered(place, storage.Unanswered{}) })
}

func (s *Service) settingsOf(server storage.ServerID) (settings storage.Settings) {
	s.read(func(tx *storage.Tx) { settings = tx.Settings(server) })
	return settings
}

// snapshot returns the game that runs in a place, or nil.
func (s *Service) snapshot(place storage.Place) (g *storage.Game) {
	s.read(func(tx *storage.Tx) { g = tx.Game(place) })
	return g
}

func (s *Service) printer(settings storage.Settings, bot Bot) text.Printer {
	return text.Printer{Language: cmp.Or(settings.Language, s.Language), Prefix: cmp.Or(bot.Address, settings.Prefix, s.Prefix)}
}

// Flooded returns the refusal for an interaction that finds its channel's queue full.
func (s *Service) Flooded(req Request) *Reply {
	c := call{Service: s, Request: req, settings: s.settingsOf(req.Place.Server)}
	return c.refusal(text.M("fault.flood"))
}
