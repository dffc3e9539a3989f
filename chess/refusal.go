package chess

import "strings"

// A Reason says why a typed move was refused. Its text is stable, and fit for a
// catalogue key. Each one's comment names the fields of [MoveError] that it sets.
type Reason string

// Reasons that need no position.
const (
	Unreadable   Reason = "unreadable"
	NullMove     Reason = "null_move"
	OffBoard     Reason = "off_board"     // Text is no square
	BadPromotion Reason = "bad_promotion" // to a king or a pawn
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
	NoEnPassant      Reason = "no_en_passant"       // under Capture
	NotACapture      Reason = "not_a_capture"       // an x was typed; Choices has the move without it
	NotAPromotion    Reason = "not_a_promotion"     // Choices has the move without the new piece
	ForeignLetter    Reason = "foreign_letter"      // the first letter is no English piece; Choices has what may be meant
	Ambiguous        Reason = "ambiguous"           // Choices
	MustCapture      Reason = "must_capture"        // Choices has the captures
)

// Reasons in the king's safety. All set Piece, Target and the attacker as Other.
// Choices has every legal move if there are five or fewer.
const (
	Pinned       Reason = "pinned"
	UncoversKing Reason = "uncovers_king" // by an en passant capture
	StillInCheck Reason = "still_in_check"
	IntoCheck    Reason = "into_check"
)

// Reasons against castling.
const (
	NoCastling           Reason = "no_castling"           // the rules have none
	CastlingAsKingMove   Reason = "castling_as_king_move" // Kg1; Text is "O-O" or "O-O-O"
	NoCastlingRight      Reason = "no_castling_right"     // the game began without it
	KingHasMoved         Reason = "king_has_moved"
	RookHasMoved         Reason = "rook_has_moved"         // or was taken; Target is its first square
	CastlingBlocked      Reason = "castling_blocked"       // by Other
	CastlingInCheck      Reason = "castling_in_check"      // from Other
	CastlingThroughCheck Reason = "castling_through_check" // Other attacks Target
	CastlingIntoCheck    Reason = "castling_into_check"    // Other attacks Target
)

// A MoveError is a refused move, with the facts that explain it.
type MoveError struct {
	Reason  Reason
	Piece   Piece    // the one that was to move
	Target  Square   // where it was to go
	Other   Piece    // the one that prevents it
	Text    string   // a part of what was typed, or of what should have been
	Choices []string // legal moves, in SAN
}

func (e *MoveError) Error() string {
	return "illegal move: " + strings.ReplaceAll(string(e.Reason), "_", " ")
}
