package command

import (
	"chessbot/storage"
)

func rematch(c *call) (*Reply, error) {
	m, err := c.current()
	if err != nil {
		return nil, err
	}
	if m.Ending == nil {
		if m.Rematch && m.CheckJoin(c.Member.ID) == nil {
			return join(c)
		}
		return nil, c.busy(m)
	}
	side, played := m.SideOf(c.Member.ID)
	if !played {
		return nil, refuse("start.not_last_player")
	}
	if !hasRival(m.Game) {
		return nil, refuse("start.no_rival")
	}
	o := options{colour: side.Other(), rules: m.Rules(), clock: m.Clock, rated: m.Rated, solo: m.Solo(), rematch: true}
	if m.FromFEN {
		o.fen = m.Play.Start().FEN()
	}
	if !o.solo {
		if o.opponent = m.Seats[side.Other()]; o.opponent.State == storage.Taken {
			o.opponent.State = storage.Invited
		}
	}
	return c.begin(o)
}

// hasRival reports whether a finished game can be played again by the same two.
func hasRival(g *storage.Game) bool {
	for _, seat := range g.Seats {
		if seat.State == storage.Vacant || seat.State == storage.Forgotten {
			return false
		}
	}
	return true
}
