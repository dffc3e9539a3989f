package command

import (
	"errors"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/core/vote"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

func draw(c *call) (*view.Reply, error) {
	if m, isVoter := asVoter(c); isVoter {
		return cast(c, m, vote.Draw)
	}
	return nil, c.tx.Propose(func(m match.Match) (*storage.Offer, error) { return m.Draw(c.Member.ID) })
}

func undo(c *call) (*view.Reply, error) {
	return nil, c.tx.Propose(func(m match.Match) (*storage.Offer, error) { return m.Undo(c.Member.ID) })
}

func resign(c *call) (*view.Reply, error) {
	if m, isVoter := asVoter(c); isVoter {
		return cast(c, m, vote.Resign)
	}
	return nil, c.tx.Propose(func(m match.Match) (*storage.Offer, error) {
		m.Proof = c.proof
		return nil, m.Resign(c.Member.ID)
	})
}

func accept(c *call) (*view.Reply, error) {
	m, err := c.tx.Running()
	if err != nil {
		return nil, err
	}
	if seat, invited := m.Invited(); invited && seat.Member == c.Member.ID {
		return join(c)
	}
	asked := c.Member.ID
	if m.IsVoter(asked) {
		asked = 0 // as the crowd's seat has it
	}
	offer, err := m.OfferTo(asked)
	if c.Via == Prefix && errors.Is(err, text.Refuse(match.NothingToAccept)) {
		return nil, errIgnored
	}
	if err != nil {
		return nil, err
	}
	return lookup(string(offer.Kind)).run(c)
}

func decline(c *call) (*view.Reply, error) { return nil, c.tx.Decline(c.Member.ID, "") }
