package play

import (
	"errors"

	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/core/vote"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

func draw(c *command.Call) (*view.Reply, error) {
	if m, isVoter := asVoter(c); isVoter {
		return cast(c, m, vote.Draw)
	}
	return nil, c.Tx.Propose(func(m match.Match) (*storage.Offer, error) { return m.Draw(c.Member.ID) })
}

func undo(c *command.Call) (*view.Reply, error) {
	return nil, c.Tx.Propose(func(m match.Match) (*storage.Offer, error) { return m.Undo(c.Member.ID) })
}

func resign(c *command.Call) (*view.Reply, error) {
	if m, isVoter := asVoter(c); isVoter {
		return cast(c, m, vote.Resign)
	}
	return nil, c.Tx.Propose(func(m match.Match) (*storage.Offer, error) {
		m.Proof = c.Proof
		return nil, m.Resign(c.Member.ID)
	})
}

func accept(c *command.Call) (*view.Reply, error) {
	m, err := c.Tx.Running()
	if err != nil {
		return nil, err
	}
	if seat, invited := m.Invited(); invited && seat.Member == c.Member.ID {
		return join(c)
	}
	asked := c.Member.ID
	if m.IsVoter(asked) {
		asked = 0 // The crowd's seat has no member.
	}
	offer, err := m.OfferTo(asked)
	if c.Via == command.Prefix && errors.Is(err, text.Refuse(match.NothingToAccept)) {
		return nil, command.ErrIgnored
	}
	if err != nil {
		return nil, err
	}
	return c.Table().Lookup(string(offer.Kind)).Run(c)
}

func decline(c *command.Call) (*view.Reply, error) { return nil, c.Tx.Decline(c.Member.ID, "") }
