package match

import (
	"errors"

	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
)

// Odds are a piece that one side plays without. The zero Odds are none.
type Odds struct {
	Role chess.Role  `json:"role"`
	Side chess.Color `json:"side"`
}

// Apply takes the piece off the usual start: the queen, her rook or her knight, or the f-pawn.
func (o Odds) Apply(start chess.Position) chess.Position {
	square, _ := chess.ParseSquare(map[chess.Role]string{chess.Queen: "d1", chess.Rook: "a1", chess.Knight: "b1", chess.Pawn: "f2"}[o.Role])
	const otherSide = 56 // This mirrors a square's rank.
	return start.Without(square ^ otherSide*chess.Square(o.Side))
}

// ErrBlindfold refuses anything that would show where a blindfold game's pieces stand.
var ErrBlindfold = text.Refuse("game.blindfold")

// HidesPosition is the one rule of blindfold play: until the game ends, nothing may show its position.
func (m Match) HidesPosition() bool { return m.Memo.Blindfold && m.Ending == nil }

// CheckVisible returns ErrBlindfold while the position is hidden.
func (m Match) CheckVisible() error {
	if m.HidesPosition() {
		return ErrBlindfold
	}
	return nil
}

// discreet takes the reason out of a move's refusal while the position is hidden, since that would name pieces.
func (m Match) discreet(err error) error {
	refused, ok := errors.AsType[*chess.MoveError](err)
	switch {
	case err == nil || !m.HidesPosition():
		return err
	case ok && refused.Reason == chess.Ambiguous:
		return text.Refuse("move.blind_ambiguous")
	}
	return text.Refuse("move.blind_illegal")
}
