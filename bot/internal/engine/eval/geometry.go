package eval

import (
	"math/bits"

	"chessbot/chess"
)

const (
	fileA       chess.SquareSet = 0x0101010101010101
	fileH                       = fileA << 7
	darkSquares chess.SquareSet = 0xaa55aa55aa55aa55
	centre      chess.SquareSet = 0x0000001818000000
)

var knightReach, kingReach = reachOf(chess.Knight), reachOf(chess.King)

func reachOf(role chess.Role) (reach [64]chess.SquareSet) {
	for square := range chess.Square(64) {
		reach[square] = attacks(role, square, 0)
	}
	return reach
}

func attacks(role chess.Role, from chess.Square, occupied chess.SquareSet) chess.SquareSet {
	return chess.Piece{Role: role, Square: from}.Attacks(occupied)
}

func setOf(square chess.Square) chess.SquareSet { return 1 << (square & 63) }

func has(set chess.SquareSet, square chess.Square) bool { return set&setOf(square) != 0 }

func first(set chess.SquareSet) chess.Square {
	return chess.Square(bits.TrailingZeros64(uint64(set))) & 63
}

// forward moves a set one rank towards a side's opponent.
func forward(side chess.Color, set chess.SquareSet) chess.SquareSet {
	if side == chess.White {
		return set << 8
	}
	return set >> 8
}

// ahead returns all squares in front of a set's, on their files.
func ahead(side chess.Color, set chess.SquareSet) chess.SquareSet {
	if side == chess.White {
		set |= set << 8
		set |= set << 16
		return (set | set<<32) << 8
	}
	set |= set >> 8
	set |= set >> 16
	return (set | set>>32) >> 8
}

func beside(set chess.SquareSet) chess.SquareSet { return set&^fileA>>1 | set&^fileH<<1 }

func pawnAttacks(side chess.Color, pawns chess.SquareSet) chess.SquareSet {
	return forward(side, beside(pawns))
}

// seenBy returns a set that is given for White as a side sees it.
func seenBy(side chess.Color, set chess.SquareSet) chess.SquareSet {
	if side == chess.White {
		return set
	}
	return chess.SquareSet(bits.ReverseBytes64(uint64(set)))
}

// rankOf counts from a side's own back rank.
func rankOf(side chess.Color, square chess.Square) int { return square.Rank() ^ 7*int(side) }

func fromEdge(line int) int { return min(line, 7-line) }

// distance counts a king's steps.
func distance(a, b chess.Square) int {
	files, ranks := a.File()-b.File(), a.Rank()-b.Rank()
	return max(files, -files, ranks, -ranks)
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
