package eval

import (
	"math/bits"

	"chessbot/chess"
)

// kingZone returns the nine squares around a king, moved in from the edges.
func kingZone(king chess.Square) chess.SquareSet {
	middle := chess.Square(8*min(max(king.Rank(), 1), 6) + min(max(king.File(), 1), 6))
	return kingReach[middle&63] | setOf(middle)
}

// judgeShelter values the pawns of both sides on the three files in front of a king.
func (e *evaluation) judgeShelter(side chess.Color) {
	king := e.king[side&1]
	notBehind := ^chess.SquareSet(0) << (8 * rankOf(side, king))
	ours := seenBy(side, e.men(side, chess.Pawn)) & notBehind
	theirs := seenBy(side, e.men(side.Other(), chess.Pawn)) & notBehind
	// Where a file has no pawn, this gives rank 0, on which none can stand.
	nearest := func(pawns chess.SquareSet) int { return bits.TrailingZeros64(uint64(pawns)) / 8 % 8 }
	middle := min(max(king.File(), 1), 6)
	for file := middle - 1; file <= middle+1; file++ {
		own, enemy := nearest(ours&(fileA<<file)), nearest(theirs&(fileA<<file))
		e.add(side, shelter+8*fromEdge(file)+own, 1)
		if own != 0 && enemy == own+1 {
			e.add(side, blockedStorm+enemy, 1)
		} else {
			e.add(side, storm+8*fromEdge(file)+enemy, 1)
		}
	}
}

// judgeKing adds up the danger to a side's king: checks, and squares that only it defends.
func (e *evaluation) judgeKing(side chess.Color) {
	side &= 1
	foe, king, ours := side^1, e.king[side], &e.attackedBy[side]
	zone := kingZone(king)
	weak := e.attacked[foe] &^ e.twice[side] & (^e.attacked[side] | ours[chess.King] | ours[chess.Queen])
	safe := ^e.Sides[foe] & (^e.attacked[side] | weak&e.twice[foe])
	diagonal, straight := attacks(chess.Bishop, king, e.Occupied()), attacks(chess.Rook, king, e.Occupied())

	var unsafe chess.SquareSet
	for officer, from := range [...]chess.SquareSet{knightReach[king&63], diagonal, straight, diagonal | straight} {
		checks := from & e.attackedBy[foe][chess.Knight+chess.Role(officer)]
		e.endanger(side, safeCheck+officer, min((checks&safe).Count(), 2))
		unsafe |= checks &^ safe &^ e.Sides[foe]
	}
	e.endanger(side, unsafeCheck, unsafe.Count())
	e.endanger(side, weakSquare, (weak & zone).Count())
	e.endanger(side, openLines, ((diagonal | straight) &^ e.Sides[side] &^ seenBy(side, 0xff)).Count())
	e.endanger(side, kingGuard, (zone & e.men(side, chess.Pawn)).Count())
	e.endanger(side, kingGuard+1, (zone & (ours[chess.Knight] | ours[chess.Bishop])).Count())
	e.endanger(side, noQueen, count(e.men(foe, chess.Queen) == 0))
	e.endanger(side, baseDanger, 1)
}
