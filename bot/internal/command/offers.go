package command

import (
	"chessbot/bot/internal/match"
	"chessbot/bot/internal/text"
	"chessbot/chess"
	"chessbot/storage"
)

func draw(c *call) (*Reply, error) { return c.propose(match.Match.Draw) }

func undo(c *call) (*Reply, error) { return c.propose(match.Match.Undo, text.M("offer.undone")) }

func end(c *call) (*Reply, error) {
	ruling, known := map[string]chess.Result{"white": chess.WhiteWins, "black": chess.BlackWins, "draw": chess.Draw}[c.firstArg()]
	if len(c.args) > 0 && !known {
		return nil, c.unknownArgument(c.args[0])
	}
	return c.propose(func(m match.Match, member storage.UserID) (*storage.Offer, error) {
		if known {
			return nil, m.Rule(member, c.Member.Admin, ruling)
		}
		return m.End(member, c.Member.Admin)
	})
}

func resign(c *call) (*Reply, error) {
	return c.propose(func(m match.Match, member storage.UserID) (*storage.Offer, error) { return nil, m.Resign(member) })
}

// propose runs a step that either takes effect, and the board follows the
// lines, or needs the opponent's consent, and they are asked for it.
func (c *call) propose(step func(match.Match, storage.UserID) (*storage.Offer, error), lines ...text.Message) (*Reply, error) {
	m, err := c.running()
	if err != nil {
		return nil, err
	}
	offer, err := step(m, c.Member.ID)
	if err != nil {
		return nil, err
	}
	if offer == nil {
		return c.handOver(m, lines...), nil
	}
	c.save(m)
	opponent := m.Seats[offer.By.Other()]
	r := c.say(text.M("offer."+string(offer.Kind), "By", c.mention(c.Member.ID), "Player", c.occupant(opponent)))
	r.buttons = offerTicket(m.ID, *offer).withDecline()
	c.ping(r, opponent)
	return r, nil
}

func decline(c *call) (*Reply, error) { return c.declineOnly("") }

func (c *call) declineOnly(kind storage.OfferKind) (*Reply, error) {
	m, err := c.running()
	if err != nil {
		return nil, err
	}
	declined, err := m.Decline(c.Member.ID, kind)
	if err != nil {
		return nil, err
	}
	c.save(m)
	if m.Ending != nil {
		return c.show(m), nil
	}
	r := c.say()
	for _, offer := range declined {
		r.lines = append(r.lines, text.M("offer.declined_"+string(offer.Kind), "By", c.mention(c.Member.ID)))
	}
	return r, nil
}
