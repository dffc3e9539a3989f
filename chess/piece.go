package chess

// A Color is one of the two sides. It can index an array of two.
type Color uint8

// The two sides.
const (
	White Color = iota
	Black
)

// Other returns the opposing side.
func (c Color) Other() Color { return c ^ 1 }

// String returns "white" or "black".
func (c Color) String() string { return [...]string{"white", "black"}[c&1] }

// A Role is a kind of piece. The zero Role is no piece at all.
type Role uint8

// The six kinds of piece.
const (
	Pawn Role = iota + 1
	Knight
	Bishop
	Rook
	Queen
	King
)

// roleLetters is indexed by Role.
const roleLetters = ".pnbrqk"

// String returns the English name in lower case.
func (r Role) String() string {
	return [...]string{"none", "pawn", "knight", "bishop", "rook", "queen", "king"}[r]
}

func (r Role) lower() byte { return roleLetters[r] }
func (r Role) upper() byte { return roleLetters[r] - 'a' + 'A' }

// roleOf reads a piece's letter in either case, and gives zero for any other.
func roleOf(letter byte) Role {
	for r := Pawn; r <= King; r++ {
		if letter == r.lower() || letter == r.upper() {
			return r
		}
	}
	return 0
}

// A Piece stands on a square. Its Role is zero if the square is empty.
type Piece struct {
	Color  Color
	Role   Role
	Square Square
}
