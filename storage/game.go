package storage

import (
	"encoding/json"
	"time"

	"chessbot/chess"
)

// A Game is running until it has an Ending. Arrays of two are indexed by colour.
type Game struct {
	ID    GameID `json:"id"`
	Place Place  `json:"place"`
	// Parent is set if the place is a thread.
	Parent ChannelID `json:"parent,omitzero"`

	Seats [2]Seat     `json:"seats"`
	Play  *chess.Game `json:"play"`
	// Revision rises whenever the position changes, by an undo too.
	Revision int `json:"revision,omitzero"`

	Clock     Clock `json:"clock,omitzero"`
	Rated     bool  `json:"rated,omitzero"`
	FromFEN   bool  `json:"from_fen,omitzero"`
	OwnThread bool  `json:"own_thread,omitzero"`
	Rematch   bool  `json:"rematch,omitzero"`

	// Date is when it was started, then when its second seat was taken.
	Date      time.Time `json:"date"`
	Created   Uptime    `json:"created"`
	TurnBegan Uptime    `json:"turn_began"`
	// TimeLeft is as of TurnBegan.
	TimeLeft [2]time.Duration `json:"time_left,omitzero"`
	// Reminded is set once a reminder has gone out in this turn.
	Reminded bool `json:"reminded,omitzero"`

	Offers []Offer `json:"offers,omitempty"`
	Ending *Ending `json:"ending,omitempty"`

	// Notes is JSON that this package keeps with the game and does not read. It
	// must name no member, since [Tx.Anonymise] leaves it alone.
	Notes json.RawMessage `json:"notes,omitempty"`
}

// A Seat is one side's place at the board.
type Seat struct {
	State SeatState `json:"state"`
	// Member is set if the seat is Invited or Taken.
	Member UserID `json:"member,omitzero"`
	// Name is the member's at that time.
	Name string `json:"name,omitzero"`
	// Username is kept only beside a Name that some files and fonts cannot hold.
	Username string `json:"username,omitzero"`
	// Level is the computer's strength.
	Level int `json:"level,omitzero"`
}

// A SeatState says who sits in a seat, or may.
type SeatState string

// The states of a seat.
const (
	Vacant    SeatState = "vacant"  // A Vacant seat may be taken by any other member.
	Invited   SeatState = "invited" // An Invited seat may be taken only by its Member.
	Taken     SeatState = "taken"
	Computer  SeatState = "computer"
	Crowd     SeatState = "crowd"     // A Crowd seat is the channel's, which votes.
	Forgotten SeatState = "forgotten" // A Forgotten seat was that of a member who asked to be forgotten.
)

// A Clock is a time control. The zero Clock is none.
type Clock struct {
	Time      time.Duration `json:"time"`
	Increment time.Duration `json:"increment,omitzero"`
	PerMove   bool          `json:"per_move,omitzero"` // Time is for each move, not for the game
}

// An Offer is kept after it is declined, so that it is made once in a position.
type Offer struct {
	Kind OfferKind   `json:"kind"`
	By   chess.Color `json:"by"`
	// Revision is the game's when the offer was made.
	Revision int  `json:"revision"`
	Declined bool `json:"declined,omitzero"`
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
	Date time.Time `json:"date"`
	// By is who ended it, if anyone did and is not forgotten.
	By UserID `json:"by,omitzero"`
	// Ratings are set if the game counted.
	Ratings [2]RatingChange `json:"ratings,omitzero"`
}

// A RatingChange is what one game did to a rating.
type RatingChange struct {
	Before      float64 `json:"before"`
	After       float64 `json:"after"`
	Provisional bool    `json:"provisional,omitzero"`
}

// Corrected is the cause of an Ending whose result was changed afterwards, and so may differ from the board's.
const Corrected chess.Cause = "corrected"
