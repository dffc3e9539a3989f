package play

import (
	"slices"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/options"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

// pressFor is press for a button id of this channel's game.
func pressFor(c *command.Call, t view.ButtonID, m match.Match) (*view.Reply, error) {
	seatWaits := (t.Subject == view.Vacancy || t.Subject == view.Challenge) && m.Ending == nil && !m.Full()
	switch asked := m.Seats[t.By.Other()]; {
	case t.Subject == view.Move:
		return move(c)
	case t.Subject == view.Rematch && m.Ending != nil:
		return rematch(c)
	case t.Subject == view.Ordinary && m.Ending == nil:
		return nil, restartAsOrdinary(c, m, t.By)
	case seatWaits && t.Declines:
		return decline(c)
	case seatWaits:
		return join(c)
	case !slices.Contains(m.Offers, t.Offer()):
		return nil, command.ErrLapsed
	case asked.State == storage.Crowd && m.IsVoter(c.Member.ID) && t.Declines:
		return nil, text.Refuse("crowd.decline_by_moving")
	case asked.State == storage.Crowd && m.IsVoter(c.Member.ID):
	case asked.Member != c.Member.ID:
		return nil, text.Refuse("button.not_yours", "Player", c.Scene.Occupant(asked))
	case t.Declines:
		return nil, c.Tx.Decline(c.Member.ID, t.Offer().Kind)
	}
	return c.Table().Lookup(string(t.Subject)).Run(c)
}

func restartAsOrdinary(c *command.Call, m match.Match, side chess.Color) error {
	switch starter := m.Seats[side]; {
	case starter.Member != c.Member.ID:
		return text.Refuse("button.not_yours", "Player", c.Scene.Occupant(starter))
	case m.HasMoved(c.Member.ID) || !m.YieldsTo(c.Member.ID):
		return text.Refuse("button.under_way")
	}
	terms := club.TermsOf(m, side)
	terms.Rules, terms.OffersAlways = chess.Standard, c.Member.Manager
	return begin(c, options.Set{Terms: terms})
}

var gameButton = &command.Spec{Label: "button", Run: press, OwnWords: true, IsVote: true}

// press acts only if the button belongs to this channel's present game.
func press(c *command.Call) (*view.Reply, error) {
	id := c.Button
	m, err := c.Tx.Current()
	if err != nil {
		return nil, command.ErrLapsed
	}
	rematchWaits := m.Ending == nil && m.Rematch && !m.Full() && m.ID > id.Game
	switch {
	case id.Subject == view.Move && (m.ID != id.Game || m.Revision != id.Revision || m.Ending != nil):
		return nil, text.Refuse("button.old_menu")
	case id.Subject == view.Rematch && rematchWaits && c.Tx.LastGame(c.Place).ID == id.Game:
		return rematch(c)
	case m.ID != id.Game || id.Thread != 0 && m.Parent != c.PressedIn:
		return nil, command.ErrLapsed
	case id.Thread == 0:
		return pressFor(c, id, m)
	}
	c.Tx.Origin = club.Origin{} // The board goes to the thread, and the press is answered where it was made.
	_, err = pressFor(c, id, m)
	return c.Scene.Done(id.Thread), err
}
