package view

import (
	"fmt"

	"chessbot/bot/internal/text"
	"chessbot/chess"
	"chessbot/storage"
)

// A Ticket is what a button stands for. It is written into the button's id, so
// it outlives the process, and it is valid while the stored game agrees with it.
type Ticket struct {
	Subject  Subject
	Declines bool
	Game     storage.GameID
	By       chess.Color // of an offer
	Revision int         // likewise
}

// A Subject is one of these, or the kind of an offer.
type Subject string

// Buttons in old messages carry these words, in this form, so both must stay readable.
const (
	Vacancy   Subject = "seat"
	Challenge Subject = "challenge"
	Rematch   Subject = "rematch"

	ticketFormat = "%s %t %d %d %d"
)

// ParseTicket reads a button's id.
func ParseTicket(id string) (t Ticket, ok bool) {
	_, err := fmt.Sscanf(id, ticketFormat, &t.Subject, &t.Declines, &t.Game, &t.By, &t.Revision)
	return t, err == nil && t.By <= chess.Black
}

func (t Ticket) String() string {
	return fmt.Sprintf(ticketFormat, t.Subject, t.Declines, t.Game, t.By, t.Revision)
}

// Offer returns the offer that the ticket answers, if it answers one.
func (t Ticket) Offer() storage.Offer {
	return storage.Offer{Kind: storage.OfferKind(t.Subject), By: t.By, Revision: t.Revision}
}

func offerTicket(game storage.GameID, o storage.Offer) Ticket {
	return Ticket{Subject: Subject(o.Kind), Game: game, By: o.By, Revision: o.Revision}
}

func (t Ticket) withDecline() []Ticket {
	no := t
	no.Declines = true
	return []Ticket{t, no}
}

func (t Ticket) label() text.Message {
	switch {
	case t.Declines:
		return text.M("button.decline")
	case t.Subject == Vacancy:
		return text.M("button.join")
	case t.Subject == Rematch:
		return text.M("button.rematch")
	}
	return text.M("button.accept")
}
