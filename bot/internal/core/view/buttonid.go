package view

import (
	"fmt"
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
	// By is the side that made an offer.
	By chess.Color
	// Revision is the game's when the offer was made, or the menu shown.
	Revision int

	// Thread is where the game is, if the button is in the parent.
	Thread storage.ChannelID
}

// A Subject is one of these, or the kind of an offer.
type Subject string

// ParseButtonID reads a button's id.
func ParseButtonID(id string) (t ButtonID, ok bool) {
	id, _, _ = strings.Cut(id, "/") // What follows tells a message's menus apart.
	read, _ := fmt.Sscanf(id, idFormat+" %d", &t.Subject, &t.Declines, &t.Game, &t.By, &t.Revision, &t.Thread)
	return t, read >= 5 && t.By <= chess.Black
}

func (t ButtonID) String() string {
	if t.Thread != 0 {
		return fmt.Sprintf(idFormat+" %d", t.Subject, t.Declines, t.Game, t.By, t.Revision, t.Thread)
	}
	return fmt.Sprintf(idFormat, t.Subject, t.Declines, t.Game, t.By, t.Revision)
}

// Offer returns the offer that the button id answers, if it answers one.
func (t ButtonID) Offer() storage.Offer {
	return storage.Offer{Kind: storage.OfferKind(t.Subject), By: t.By, Revision: t.Revision}
}

func offerID(game storage.GameID, o storage.Offer) ButtonID {
	return ButtonID{Subject: Subject(o.Kind), Game: game, By: o.By, Revision: o.Revision}
}

// These are the subjects of a game's own buttons. Old messages carry these words, so they must stay.
const (
	Vacancy   Subject = "seat"
	Challenge Subject = "challenge"
	Rematch   Subject = "rematch"
	Ordinary  Subject = "ordinary"
	Always    Subject = "always"
	Review    Subject = "review"
	Move      Subject = "move"
)

const idFormat = "%s %t %d %d %d"

// NewButton returns a button that is shown as the next step.
func NewButton(id ButtonID, label text.Key) Button { return Button{id, text.M(label), true} }

// Secondary returns the button as one that is not the next step.
func (b Button) Secondary() Button {
	b.Primary = false
	return b
}

func acceptOrDecline(accept ButtonID) []Button {
	decline := accept
	decline.Declines = true
	return []Button{NewButton(accept, "button.accept"), NewButton(decline, "button.decline").Secondary()}
}

// A Button is one under a reply.
type Button struct {
	ID      ButtonID
	Label   text.Message
	Primary bool
}
