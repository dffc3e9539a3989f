package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

// A ButtonID is what a button stands for. It is written into the button's id, so
// it outlives the process, and it is valid while the stored game agrees with it.
type ButtonID struct {
	Subject  Subject
	Declines bool
	Game     storage.GameID
	By       chess.Color // of an offer
	Revision int         // likewise, or of a menu's position

	Thread storage.ChannelID // where the game is, if the button is in the parent
}

// A Subject is one of these, or the kind of an offer.
type Subject string

// Buttons in old messages carry these words, in this form, so both must stay readable.
const (
	Vacancy     Subject = "seat"
	Challenge   Subject = "challenge"
	Rematch     Subject = "rematch"
	Ordinary    Subject = "ordinary"
	Review      Subject = "review"
	Animation   Subject = "gif"
	Move        Subject = "move"
	NextPuzzle  Subject = "next"
	DailyPuzzle Subject = "daily"  // its Game is the day's number
	Retry       Subject = "retry"  // its Revision is a ply
	Answer      Subject = "answer" // its Game is an attempt's token

	Enter    Subject = "enter"    // its Game is an event's id
	Withdraw Subject = "withdraw" // likewise

	ticketFormat = "%s %t %d %d %d"
)

// ParseButtonID reads a button's id.
func ParseButtonID(id string) (t ButtonID, ok bool) {
	id, _, _ = strings.Cut(id, "/") // what follows tells a message's menus apart
	read, _ := fmt.Sscanf(id, ticketFormat+" %d", &t.Subject, &t.Declines, &t.Game, &t.By, &t.Revision, &t.Thread)
	return t, read >= 5 && t.By <= chess.Black
}

func (t ButtonID) String() string {
	if t.Thread != 0 {
		return fmt.Sprintf(ticketFormat+" %d", t.Subject, t.Declines, t.Game, t.By, t.Revision, t.Thread)
	}
	return fmt.Sprintf(ticketFormat, t.Subject, t.Declines, t.Game, t.By, t.Revision)
}

// Offer returns the offer that the button id answers, if it answers one.
func (t ButtonID) Offer() storage.Offer {
	return storage.Offer{Kind: storage.OfferKind(t.Subject), By: t.By, Revision: t.Revision}
}

func offerID(game storage.GameID, o storage.Offer) ButtonID {
	return ButtonID{Subject: Subject(o.Kind), Game: game, By: o.By, Revision: o.Revision}
}

func (t ButtonID) withDecline() []ButtonID {
	no := t
	no.Declines = true
	return []ButtonID{t, no}
}

var labels = map[Subject]text.Key{
	Vacancy: "button.join", Rematch: "button.rematch", Ordinary: "button.ordinary", Review: "button.review", Animation: "button.gif",
	Enter: "button.join", Withdraw: "button.leave", NextPuzzle: "button.next", DailyPuzzle: "button.solve", Retry: "button.try_again",
}

func (t ButtonID) label() text.Message {
	if t.Declines {
		return text.M("button.decline")
	}
	return text.M(cmp.Or(labels[t.Subject], "button.accept"))
}

// primary is false for the buttons that are not the next step.
func (t ButtonID) primary() bool {
	return !t.Declines && !slices.Contains([]Subject{Ordinary, Review, Animation, Withdraw}, t.Subject)
}
