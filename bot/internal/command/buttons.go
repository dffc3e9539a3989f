package command

import (
	"slices"

	"chessbot/bot/internal/view"
)

func press(c *call) (*view.Reply, error) {
	t, readable := view.ParseTicket(c.Button)
	m, noGame := c.tx.Current()
	if !readable || noGame != nil || m.ID != t.Game {
		return nil, view.Refuse("button.lapsed")
	}
	seatWaits := (t.Subject == view.Vacancy || t.Subject == view.Challenge) && m.Ending == nil && !m.Full()
	switch asked := m.Seats[t.By.Other()]; {
	case t.Subject == view.Rematch && m.Ending != nil:
		return rematch(c)
	case seatWaits && t.Declines:
		return decline(c)
	case seatWaits:
		return join(c)
	case !slices.Contains(m.Offers, t.Offer()):
		return nil, view.Refuse("button.lapsed")
	case asked.Member != c.Member.ID:
		return nil, view.Refuse("button.not_yours", "Player", c.scene.Occupant(asked))
	case t.Declines:
		return nil, c.tx.Decline(c.Member.ID, t.Offer().Kind)
	}
	return lookup(string(t.Subject)).run(c)
}
