package command

import (
	"cmp"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
)

// canView reports whether the author can see a venue. What they can see, they may publish by asking for its id.
func (c *call) canView(v club.Venue) bool {
	if v.Channel == c.Place.Channel {
		return true
	}
	there, _ := c.BotIn(v.Channel) // A game of format 1 did not note that its thread is private.
	return c.Member.CanView(cmp.Or(v.Parent, v.Channel), v.Private || there.PrivateThread)
}

// mayRead reports whether the author may ask for a game by its id. Its players always may.
func (c *call) mayRead(m match.Match) bool { return m.Has(c.Member.ID) || c.canView(club.VenueOf(m)) }

// mayList reports whether the reply may name what happens in a venue, unasked. A slash command may show
// all that its author can see, and its reply is then private.
func (c *call) mayList(v club.Venue) bool {
	return c.tx.ReadersMaySee(v) || c.canView(v) && c.answerPrivately()
}

// mayListGame is mayList for a game. Members may list their own games anywhere.
func (c *call) mayListGame(m match.Match) bool {
	return m.Plays(c.Member.ID) || c.mayList(club.VenueOf(m))
}

// answerPrivately makes the reply private if the request came in a way that allows it, and reports whether it did.
func (c *call) answerPrivately() bool {
	c.private = c.Via == Interaction
	return c.private
}
