package eval

import (
	"sync"

	"chessbot/chess"
)

// A pawnTable says which endings of king and pawn against king White wins. It is
// indexed by the pawn and White's king, and holds the squares of Black's king.
type pawnTable struct{ whiteToMove, blackToMove [64][64]chess.SquareSet }

var pawnEndings = sync.OnceValue(func() *pawnTable {
	t := new(pawnTable)
	// A pawn never goes back, so its later squares are solved first.
	for pawn := chess.Square(55); pawn >= 8; pawn-- {
		for t.extend(pawn) {
			// Each pass finds the wins that take one more move.
		}
	}
	return t
})

func pawnWins(b *Board, strong chess.Color) bool {
	flip := chess.Square(56 * strong)
	table := &pawnEndings().blackToMove
	if b.Turn() == strong {
		table = &pawnEndings().whiteToMove
	}
	return has(table[first(b.ByRole[chess.Pawn])^flip][b.kingOf(strong)^flip], b.kingOf(strong.Other())^flip)
}

// extend adds the wins that follow from those known, and reports whether there were any.
func (t *pawnTable) extend(pawn chess.Square) (grown bool) {
	for king := range (^setOf(pawn)).All() {
		possible := ^(kingReach[king] | setOf(king) | setOf(pawn))
		guarded := kingReach[king] | pawnAttacks(chess.White, setOf(pawn))
		wins := t.winningMoves(pawn, king) & possible &^ guarded
		// Black loses if the king has a move, and none to a square that holds.
		holds := ^guarded &^ wins
		losses := possible & around(wins) &^ around(holds)
		grown = grown || wins != t.whiteToMove[pawn][king] || losses != t.blackToMove[pawn][king]
		t.whiteToMove[pawn][king], t.blackToMove[pawn][king] = wins, losses
	}
	return grown
}

// winningMoves returns the squares of Black's king against which White has a move that is known to win.
func (t *pawnTable) winningMoves(pawn, king chess.Square) (wins chess.SquareSet) {
	for step := range (kingReach[king] &^ setOf(pawn)).All() {
		wins |= t.blackToMove[pawn][step]
	}
	switch next := pawn + 8; {
	case next == king:
	case next.Rank() == 7 && has(kingReach[king], next):
		wins |= ^setOf(next)
	case next.Rank() == 7:
		wins |= ^setOf(next) &^ kingReach[next]
	case pawn.Rank() == 1 && next+8 != king:
		wins |= t.blackToMove[next][king] | t.blackToMove[next+8][king]&^setOf(next)
	default:
		wins |= t.blackToMove[next][king]
	}
	return wins
}

// around returns the squares that are a king's step from any of a set's.
func around(set chess.SquareSet) chess.SquareSet {
	row := set | beside(set)
	return beside(set) | row<<8 | row>>8
}
