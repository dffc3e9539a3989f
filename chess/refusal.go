package chess

import "strings"

// A Reason says why a typed move was refused. Its text is stable, and fit for a
// catalogue key. Each one's comment names the fields of [MoveError] that it sets.
type Reason string

// Reasons that need no position.
const (
	Unreadable Reason = "unreadable"
	NullMove   Reason = "null_move"
	OffBoard   Reason = "off_board" // Text is no square
	// BadPromotion is for a piece that a pawn may not become.
	BadPromotion Reason = "bad_promotion"
)

// Reasons in how the pieces move. All set Target.
const (
	SameSquare       Reason = "same_square"
	EmptySquare      Reason = "empty_square"        // Piece has only its square
	OpponentsPiece   Reason = "opponents_piece"     // Piece
	NoSuchPiece      Reason = "no_such_piece"       // Piece has only its role; Text is the file or rank asked for
	NoneReaches      Reason = "none_reaches"        // Piece has only its role
	OwnPieceOnTarget Reason = "own_piece_on_target" // Piece, Other
	WrongShape       Reason = "wrong_shape"         // Piece does not move so
	Blocked          Reason = "blocked"             // Piece, by Other
	PawnBlocked      Reason = "pawn_blocked"        // Piece, by Other
	LateDoubleStep   Reason = "late_double_step"    // Piece has left its home rank
	PawnNeedsCapture Reason = "pawn_needs_capture"  // Piece
	LateEnPassant    Reason = "late_en_passant"     // Piece; Other did not just step two
	// NoEnPassant is for rules that have none.
	NoEnPassant Reason = "no_en_passant"
	// NotACapture is for an x on a quiet move. Choices has the move without it.
	NotACapture   Reason = "not_a_capture"
	NotAPromotion Reason = "not_a_promotion" // Choices has the move without the new piece
	// ForeignLetter is for a first letter that may be a file or a piece. Choices has what may be meant.
	ForeignLetter Reason = "foreign_letter"
	Ambiguous     Reason = "ambiguous"    // Choices
	MustCapture   Reason = "must_capture" // Choices has the captures
)

// Reasons in the king's safety. All set Piece, Target and the attacker as Other.
// Choices has every legal move if there are five or fewer.
const (
	Pinned Reason = "pinned"
	// UncoversKing is for an en passant capture that does so.
	UncoversKing Reason = "uncovers_king"
	StillInCheck Reason = "still_in_check"
	IntoCheck    Reason = "into_check"
)

// Reasons against castling.
const (
	// NoCastling is for rules that have none.
	NoCastling         Reason = "no_castling"
	CastlingAsKingMove Reason = "castling_as_king_move" // Kg1; Text is "O-O" or "O-O-O"
	// NoCastlingRight is for a game that began without the right.
	NoCastlingRight Reason = "no_castling_right"
	KingHasMoved    Reason = "king_has_moved"
	// RookHasMoved is for one that was taken too. Target is its first square.
	RookHasMoved Reason = "rook_has_moved"
	// CastlingBlocked has the blocker as Other.
	CastlingBlocked Reason = "castling_blocked"
	// CastlingInCheck has the checking piece as Other.
	CastlingInCheck      Reason = "castling_in_check"
	CastlingThroughCheck Reason = "castling_through_check" // Other attacks Target
	CastlingIntoCheck    Reason = "castling_into_check"    // Other attacks Target
)

// A MoveError is a refused move, with the facts that explain it.
type MoveError struct {
	Reason Reason
	// Piece is the one that was to move.
	Piece Piece
	// Target is where it was to go.
	Target Square
	// Other is the one that prevents it.
	Other Piece
	// Text is a part of what was typed, or of what should have been.
	Text string
	// Choices holds legal moves, in SAN.
	Choices []string
}

func (e *MoveError) Error() string {
	return "illegal move: " + strings.ReplaceAll(string(e.Reason), "_", " ")
}
