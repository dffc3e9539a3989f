package command

import (
	"fmt"
	"slices"

	"chessbot/bot/internal/text"
	"chessbot/chess"
	"chessbot/storage"
)

// A ticket is what a button stands for. It is written into the button's id, so
// it outlives the process, and it is valid while the stored game agrees with it.
type ticket struct {
	subject  string // one of these, or the kind of an offer
	declines bool
	game     storage.GameID
	by       chess.Color // of an offer
	revision int         // likewise
}

const (
	vacancyTicket   = "seat"
	challengeTicket = "challenge"
	rematchTicket   = "rematch"

	// Buttons in old messages carry this form, so it must stay readable.
	ticketFormat = "%s %t %d %d %d"
)

func offerTicket(game storage.GameID, o storage.Offer) ticket {
	return ticket{subject: string(o.Kind), game: game, by: o.By, revision: o.Revision}
}

func (t ticket) withDecline() []ticket {
	no := t
	no.declines = true
	return []ticket{t, no}
}

func (t ticket) String() string {
	return fmt.Sprintf(ticketFormat, t.subject, t.declines, t.game, t.by, t.revision)
}

func (t ticket) label() text.Message {
	switch {
	case t.declines:
		return text.M("button.decline")
	case t.subject == vacancyTicket:
		return text.M("button.join")
	case t.subject == rematchTicket:
		return text.M("button.rematch")
	}
	return text.M("button.accept")
}

func press(c *call) (*Reply, error) {
	var t ticket
	_, unreadable := fmt.Sscanf(c.Button, ticketFormat, &t.subject, &t.declines, &t.game, &t.by, &t.revision)
	m, noGame := c.current()
	if unreadable != nil || noGame != nil || m.ID != t.game {
		return nil, refuse("button.lapsed")
	}
	offer := storage.Offer{Kind: storage.OfferKind(t.subject), By: t.by, Revision: t.revision}
	seatWaits := (t.subject == vacancyTicket || t.subject == challengeTicket) && m.Ending == nil && !m.Full()
	switch {
	case t.subject == rematchTicket && m.Ending != nil:
		return rematch(c)
	case seatWaits && t.declines:
		return decline(c)
	case seatWaits:
		return join(c)
	case !slices.Contains(m.Offers, offer):
		return nil, refuse("button.lapsed")
	case m.Seats[t.by.Other()].Member != c.Member.ID:
		return nil, refuse("button.not_yours", "Player", c.occupant(m.Seats[t.by.Other()]))
	case t.declines:
		return c.declineOnly(offer.Kind)
	}
	return lookup(t.subject).run(c)
}
