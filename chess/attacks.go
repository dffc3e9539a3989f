package chess

// A line holds a slider's attacks from one square along one rank, file or
// diagonal. Multiplying gathers the six squares that can block into a table
// index ("kindergarten" bitboards). The tables take 135 KB and a fraction of a
// millisecond to fill, against 800 KB and a list of constants for magic ones.
type line struct {
	blockers SquareSet
	gather   SquareSet
	attacks  [64]SquareSet
}

func (l *line) from(occupied SquareSet) SquareSet {
	return l.attacks[(occupied&l.blockers)*l.gather>>58]
}

var (
	diagonalLines, straightLines [64][2]line

	// Attacks on an empty board.
	knightReach, kingReach, bishopReach, rookReach [64]SquareSet

	// betweenSquares holds what lies strictly between two squares on a line.
	betweenSquares [64][64]SquareSet

	// castlingWays holds castlingNeeds on the first rank, by the files of king and rook.
	castlingWays [8][8]struct{ free, safe SquareSet }
)

func bishopAttacks(s Square, occupied SquareSet) SquareSet {
	lines := &diagonalLines[s&63]
	return lines[0].from(occupied) | lines[1].from(occupied)
}

func rookAttacks(s Square, occupied SquareSet) SquareSet {
	lines := &straightLines[s&63]
	return lines[0].from(occupied) | lines[1].from(occupied)
}

// forward is the step of a side's pawns.
func forward(c Color) int { return 8 - 16*int(c) }

func pawnAttacks(c Color, pawns SquareSet) SquareSet {
	return (pawns&^fileA>>1 | pawns&^fileH<<1).shifted(forward(c))
}

// Between returns the squares strictly between two on one line, and none if they are on no line.
func Between(a, b Square) SquareSet { return betweenSquares[a&63][b&63] }

// castlingNeeds returns the squares that must be free, and those that the king must find safe.
func castlingNeeds(king, rook Square) (free, safe SquareSet) {
	way := &castlingWays[king&7][rook&7]
	return way.free << (king & 56), way.safe << (king & 56)
}

// Attacks returns the squares that the piece attacks if only the given ones are occupied.
func (piece Piece) Attacks(occupied SquareSet) SquareSet {
	switch s := piece.Square; piece.Role {
	case Pawn:
		return pawnAttacks(piece.Color, s.Set())
	case Knight:
		return knightReach[s]
	case Bishop:
		return bishopAttacks(s, occupied)
	case Rook:
		return rookAttacks(s, occupied)
	case Queen:
		return bishopAttacks(s, occupied) | rookAttacks(s, occupied)
	default:
		return kingReach[s]
	}
}

type direction struct{ files, ranks int }

// walk goes both ways from a square, up to and including the first occupied one.
func (d direction) walk(from Square, occupied SquareSet) (reached SquareSet) {
	for _, sign := range [...]int{1, -1} {
		file, rank := from.File(), from.Rank()
		for {
			file, rank = file+sign*d.files, rank+sign*d.ranks
			if uint(file) > 7 || uint(rank) > 7 {
				break
			}
			reached |= squareAt(file, rank).Set()
			if occupied.Has(squareAt(file, rank)) {
				break
			}
		}
	}
	return reached
}

func (l *line) fill(s Square, d direction) {
	whole := d.walk(s, 0)
	l.blockers, l.gather = whole&^(fileA|fileH), fileSet(1)
	if d.files == 0 {
		const c2ToH7 = 0x0080402010080400
		l.blockers, l.gather = whole&^endRanks, c2ToH7>>s.File()
	}
	for subset := l.blockers; ; subset = (subset - 1) & l.blockers {
		l.attacks[subset*l.gather>>58] = d.walk(s, subset)
		if subset == 0 {
			break
		}
	}
	for other := range whole.All() {
		betweenSquares[s][other] = d.walk(s, other.Set()) & d.walk(other, s.Set())
	}
}

func init() {
	for s := range Square(64) {
		straightLines[s][0].fill(s, direction{1, 0})
		straightLines[s][1].fill(s, direction{0, 1})
		diagonalLines[s][0].fill(s, direction{1, 1})
		diagonalLines[s][1].fill(s, direction{1, -1})
		bishopReach[s], rookReach[s] = bishopAttacks(s, 0), rookAttacks(s, 0)
		kingReach[s] = bishopAttacks(s, allSquares) | rookAttacks(s, allSquares)
		for _, leap := range [...]direction{{1, 2}, {2, 1}, {1, -2}, {2, -1}} {
			knightReach[s] |= leap.walk(s, allSquares)
		}
	}
	for king := range Square(8) {
		for rook := range Square(8) {
			kingTo, rookTo := castledSquares(king, rook)
			way := &castlingWays[king][rook]
			way.safe = Between(king, kingTo) | kingTo.Set()
			way.free = (way.safe | Between(rook, rookTo) | rookTo.Set()) &^ (king.Set() | rook.Set())
		}
	}
}
