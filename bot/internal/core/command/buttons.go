package command

import (
	"slices"
	"strconv"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

var errLapsed = text.Refuse("button.lapsed")

// Press makes a request of a pressed button or a chosen option. One in a thread's
// parent is a request in the thread.
func (r *Request) Press(id, value string) {
	r.Button, r.Args = id, Args{"move": value}
	if t, _ := view.ParseButtonID(id); t.Thread != 0 {
		r.pressedIn, r.Place.Channel = r.Place.Channel, t.Thread
	}
}

func press(c *call) (*view.Reply, error) {
	t, readable := view.ParseButtonID(c.Button)
	if !readable {
		return nil, errLapsed
	}
	switch t.Subject {
	case view.NextPuzzle, view.DailyPuzzle, view.Retry, view.Answer:
		return pressForPuzzle(c, t)
	case view.Enter, view.Withdraw:
		return pressForEvent(c, t)
	case view.Review, view.Animation:
		c.args = Args{"game": strconv.FormatUint(uint64(t.Game), 10)}
		return lookup(string(t.Subject)).run(c)
	}
	m, err := c.tx.Current()
	switch {
	case err != nil:
		return nil, errLapsed
	case t.Subject == view.Move && (m.ID != t.Game || m.Revision != t.Revision || m.Ending != nil):
		return nil, text.Refuse("button.old_menu")
	case t.Subject == view.Rematch && m.Ending == nil && m.Rematch && !m.Full() && m.ID > t.Game && c.tx.LastGame(c.Place).ID == t.Game:
		return rematch(c)
	case m.ID != t.Game || t.Thread != 0 && m.Parent != c.pressedIn:
		return nil, errLapsed
	case t.Thread == 0:
		return pressFor(c, t, m)
	}
	c.tx.Origin = club.Origin{}
	_, err = pressFor(c, t, m)
	return c.scene.Done(t.Thread), err
}

// pressFor is press for a button id of this channel's game.
func pressFor(c *call, t view.ButtonID, m match.Match) (*view.Reply, error) {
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
		return nil, errLapsed
	case asked.State == storage.Crowd && m.IsVoter(c.Member.ID) && t.Declines:
		return nil, text.Refuse("crowd.decline_by_moving")
	case asked.State == storage.Crowd && m.IsVoter(c.Member.ID):
	case asked.Member != c.Member.ID:
		return nil, text.Refuse("button.not_yours", "Player", c.scene.Occupant(asked))
	case t.Declines:
		return nil, c.tx.Decline(c.Member.ID, t.Offer().Kind)
	}
	return lookup(string(t.Subject)).run(c)
}

func restartAsOrdinary(c *call, m match.Match, side chess.Color) error {
	switch starter := m.Seats[side]; {
	case starter.Member != c.Member.ID:
		return text.Refuse("button.not_yours", "Player", c.scene.Occupant(starter))
	case m.HasMoved(c.Member.ID) || !m.YieldsTo(c.Member.ID):
		return text.Refuse("button.under_way")
	}
	terms := club.TermsOf(m, side)
	terms.Rules = chess.Standard
	return begin(c, options{Terms: terms})
}
