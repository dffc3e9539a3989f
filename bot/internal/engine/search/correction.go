package search

import (
	"chessbot/bot/internal/engine/eval"
	"chessbot/chess"
)

// corrections is correction history: by how much searches have found the
// evaluation wrong, in positions with the same pawns or with the same officers of one side.
type corrections [3][2][1 << correctionBits]int16

const correctionBits = 13

func (c *corrections) slots(b *eval.Board) [3]*int16 {
	slot := func(kind int, first, second chess.SquareSet) *int16 {
		key := uint64(first)*0x9e3779b97f4a7c15 ^ uint64(second)*0xc2b2ae3d27d4eb4f
		return &c[kind][b.Turn()&1][(key^key>>32)*0xd6e8feb86659fd93>>(64-correctionBits)]
	}
	pawns, heavy := b.ByRole[chess.Pawn], b.ByRole[chess.Rook]|b.ByRole[chess.Queen]
	return [3]*int16{
		slot(0, pawns&b.Sides[chess.White], pawns&b.Sides[chess.Black]),
		slot(1, b.Sides[chess.White]&^pawns, b.Sides[chess.White]&heavy),
		slot(2, b.Sides[chess.Black]&^pawns, b.Sides[chess.Black]&heavy),
	}
}

func (c *corrections) of(b *eval.Board) Score {
	slots := c.slots(b)
	return (Score(*slots[0]) + Score(*slots[1]) + Score(*slots[2])) / 320
}

// learnCorrection learns from a finished node, unless tactics decided it or its score is a bound on the wrong side.
func (s *Searcher) learnCorrection(n *node) {
	tactical := n.attacked || n.bestMove != 0 && !isQuiet(&n.board, n.bestMove) || max(n.best, -n.best) >= Decisive
	if tactical || n.best >= n.beta && n.best <= n.static || n.bestMove == 0 && n.best >= n.static {
		return
	}
	change := min(max(2*n.depth*int(n.best-n.static), -historyLimit/4), historyLimit/4)
	for _, slot := range s.corrections.slots(&n.board) {
		nudge(slot, change)
	}
}
