package storage

import (
	"encoding/json"
	"time"

	"chessbot/chess"
)

// A Game is running until it has an Ending. Arrays of two are indexed by colour.
type Game struct {
	ID     GameID    `json:"id"`
	Place  Place     `json:"place"`
	Parent ChannelID `json:"parent,omitzero"` // of a thread

	Seats [2]Seat     `json:"seats"`
	Play  *chess.Game `json:"play"`
	// Revision rises whenever the position changes, by an undo too.
	Revision int `json:"revision,omitzero"`

	Clock     Clock `json:"clock,omitzero"`
	Rated     bool  `json:"rated,omitzero"`
	FromFEN   bool  `json:"from_fen,omitzero"`
	OwnThread bool  `json:"own_thread,omitzero"`
	Rematch   bool  `json:"rematch,omitzero"`

	Date      time.Time        `json:"date"` // when it was started, then when its second seat was taken
	Created   Uptime           `json:"created"`
	TurnBegan Uptime           `json:"turn_began"`
	TimeLeft  [2]time.Duration `json:"time_left,omitzero"` // as of TurnBegan
	Reminded  bool             `json:"reminded,omitzero"`  // in this turn

	Offers []Offer `json:"offers,omitempty"`
	Ending *Ending `json:"ending,omitempty"`

	// Notes is JSON that this package keeps with the game and does not read. It
	// must name no member, since [Tx.Anonymise] leaves it alone.
	Notes json.RawMessage `json:"notes,omitempty"`
}

// A Seat is one side's place at the board.
type Seat struct {
	State  SeatState `json:"state"`
	Member UserID    `json:"member,omitzero"` // if Invited or Taken
	Name   string    `json:"name,omitzero"`   // as it was then
	// Username is kept only beside a Name that some files and fonts cannot hold.
	Username string `json:"username,omitzero"`
	Level    int    `json:"level,omitzero"` // if Computer
}

// A SeatState says who sits in a seat, or may.
type SeatState string

// The states of a seat.
const (
	Vacant    SeatState = "vacant"  // any other member may take it
	Invited   SeatState = "invited" // only its Member may
	Taken     SeatState = "taken"
	Computer  SeatState = "computer"
	Crowd     SeatState = "crowd"     // the channel, by vote
	Forgotten SeatState = "forgotten" // by a member who asked for that
)

// A Clock is a time control. The zero Clock is none.
type Clock struct {
	Time      time.Duration `json:"time"`
	Increment time.Duration `json:"increment,omitzero"`
	PerMove   bool          `json:"per_move,omitzero"` // Time is for each move, not for the game
}

// An Offer is kept after it is declined, so that it is made once in a position.
type Offer struct {
	Kind     OfferKind   `json:"kind"`
	By       chess.Color `json:"by"`
	Revision int         `json:"revision"` // of the game when it was made
	Declined bool        `json:"declined,omitzero"`
}

// An OfferKind is named after the command that makes and accepts the offer.
type OfferKind string

// What a player can offer.
const (
	DrawOffer    OfferKind = "draw"
	UndoOffer    OfferKind = "undo"
	CallOffOffer OfferKind = "end"
)

// An Ending is how a game finished. An aborted one has [chess.NoResult].
type Ending struct {
	chess.Outcome
	Date    time.Time       `json:"date"`
	By      UserID          `json:"by,omitzero"`      // who ended it, if anyone did and is not forgotten
	Ratings [2]RatingChange `json:"ratings,omitzero"` // if it counted
}

// A RatingChange is what one game did to a rating.
type RatingChange struct {
	Before      float64 `json:"before"`
	After       float64 `json:"after"`
	Provisional bool    `json:"provisional,omitzero"`
}

// Corrected is the cause of an Ending whose result was changed afterwards, and so may differ from the board's.
const Corrected chess.Cause = "corrected"
