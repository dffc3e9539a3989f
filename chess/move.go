package chess

// A Move has meaning only in the position that it came from. Castling goes from
// the king's square to the rook's. The zero Move is never legal.
//
// Stored games hold these 16 bits, so their layout is fixed: origin, target, kind.
type Move uint16

type moveKind uint16

// The kinds below these two are the Role that a pawn is promoted to.
const (
	plain     moveKind = 0
	castle    moveKind = 8
	enPassant moveKind = 9
)

func newMove(from, to Square, kind moveKind) Move {
	return Move(from) | Move(to)<<6 | Move(kind)<<12
}

// From returns the square that the piece leaves.
func (m Move) From() Square { return Square(m & 63) }

// To returns the target, which for castling is the rook's square.
func (m Move) To() Square { return Square(m >> 6 & 63) }

func (m Move) kind() moveKind { return moveKind(m >> 12) }

// Promotion returns what a pawn becomes, or zero.
func (m Move) Promotion() Role {
	if m.kind() > moveKind(King) {
		return 0
	}
	return Role(m.kind())
}

// Landing returns the square on which the piece ends up. It differs from To only in castling.
func (m Move) Landing() Square {
	if m.kind() == castle {
		king, _ := castledSquares(m.From(), m.To())
		return king
	}
	return m.To()
}

// castledSquares returns where king and rook stand after castling, wherever they began.
func castledSquares(king, rook Square) (kingTo, rookTo Square) {
	corner := king &^ 7
	if rook > king {
		return corner + 6, corner + 5
	}
	return corner + 2, corner + 3
}
