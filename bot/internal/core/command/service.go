package command

import (
	"errors"
	"log/slog"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

// A Service handles requests. Those of one place must come one at a time.
type Service struct {
	Club     *club.Club
	Table    Table
	Defaults view.Defaults
	// PrivacyURL is the address of the host's privacy policy, if there is one.
	PrivacyURL string

	Log *slog.Logger

	slow slowWorkers
}

// An Outcome is what became of a request. The zero Outcome is that it was ignored.
type Outcome struct {
	Command string
	// Reply is the answer, unless that is owed and so left as a task.
	Reply *view.Reply
	// Later is what is left of the command, if anything is. The caller must give it to Begin.
	Later SlowWork
}

// Handle runs a member's request, unless it has been handled before.
//
// A request is claimed in the commit that holds its effect, so it takes effect
// once however often Discord delivers it. Refusals and reads are claimed too:
// else a "not your turn", delivered again, could succeed later. If the commit
// fails, the claim follows with the next one, since the member was told no.
func (s *Service) Handle(req Request) (out Outcome) {
	r := s.Table.read(req)
	if r.Spec.NeedsProof {
		req.Proof = s.Club.Examine(req.Place)
	}
	unanswerable := req.Access.CannotSend && req.Typed()
	repeated := false
	err := s.Club.Update(req.Moment, func(tx *club.Tx) error {
		repeated = req.ID != 0 && !req.resumed && !tx.Claim(req.Place, req.ID)
		if !repeated && !unanswerable && !r.Spec.ReadOnly {
			out = s.newCall(tx, req, r).attempt("fault.internal")
		}
		return nil
	})
	if err != nil {
		s.Log.Error("cannot write to the database; is the disk full?", "error", err)
		s.Club.Store.Later(func(tx *storage.Tx) { tx.Claim(req.Place, req.ID) })
	}
	switch {
	case repeated || unanswerable:
		return Outcome{}
	case err != nil:
		// Run without writing, it is answered if it only reads, and else refused.
		return s.onSnapshot(req, r, "fault.not_saved")
	case r.Spec.ReadOnly:
		return s.onSnapshot(req, r, "fault.internal")
	}
	return out
}

func (s *Service) onSnapshot(req Request, r reading, failure text.Key) (out Outcome) {
	s.look(req, func(tx *club.Tx) { out = s.newCall(tx, req, r).attempt(failure) })
	return out
}

func (s *Service) look(req Request, look func(*club.Tx)) {
	if err := s.Club.View(req.Moment, func(tx *club.Tx) error { look(tx); return nil }); err != nil {
		s.Log.Error("cannot read the database", "error", err)
	}
}

// attempt runs a handler, and words its error as a refusal.
func (c *Call) attempt(failure text.Key) Outcome {
	reply, err := c.run()
	if errors.Is(err, ErrIgnored) {
		return Outcome{}
	}
	if err != nil {
		why, expected := c.Scene.Explain(err, c.Member.ID)
		if !expected {
			why = text.M(failure)
			c.Service.Log.Error("a command failed", "command", c.Spec.metricName(), "channel", c.Place.Channel, "error", err)
		}
		reply, c.later = c.Scene.Refusal(why), nil
	}
	return Outcome{c.Spec.metricName(), reply, c.later}
}

func (s *Service) formatter(req Request) view.Formatter {
	var settings storage.Settings
	s.look(req, func(tx *club.Tx) { settings = tx.Settings(req.Place.Server) })
	return s.Defaults.Formatter(settings, req.Access)
}

// TurnAway returns the refusal for an interaction that is not going to be handled.
func (s *Service) TurnAway(req Request, why text.Message) *view.Reply {
	return s.formatter(req).Refusal(why)
}
