package command

import (
	"cmp"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
)

// CanView reports whether the author can see a venue. What they can see, they may publish by asking for its id.
func (c *Call) CanView(v club.Venue) bool {
	if v.Channel == c.Place.Channel {
		return true
	}
	there, _ := c.BotIn(v.Channel) // A game of format 1 did not note that its thread is private.
	return c.Member.CanView(cmp.Or(v.Parent, v.Channel), v.Private || there.PrivateThread)
}

// mayRead reports whether the author may ask for a game by its id. Its players always may.
func (c *Call) mayRead(m match.Match) bool { return m.Has(c.Member.ID) || c.CanView(club.VenueOf(m)) }

// MayList reports whether the reply may name what happens in a venue, unasked. A slash command may show
// all that its author can see, and its reply is then private.
func (c *Call) MayList(v club.Venue) bool {
	return c.Tx.ReadersMaySee(v) || c.CanView(v) && c.AnswerPrivately()
}

// MayListGame is mayList for a game. Members may list their own games anywhere.
func (c *Call) MayListGame(m match.Match) bool {
	return m.Plays(c.Member.ID) || c.MayList(club.VenueOf(m))
}

// AnswerPrivately makes the reply private if the request came in a way that allows it, and reports whether it did.
func (c *Call) AnswerPrivately() bool {
	c.private = c.Via == Interaction
	return c.private
}
