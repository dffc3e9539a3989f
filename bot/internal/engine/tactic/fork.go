package tactic

import (
	"cmp"
	"slices"

	"chessbot/chess"
)

// fork finds a piece that lands on a safe square and attacks two pieces, each of which it could take with
// profit. A line that ends with such a move has not shown that it wins anything.
func (r replay) fork(ply int) (Tactic, bool) {
	after := &r.boards[ply+1]
	forker := after.At(r.Moves[ply].Landing())
	if ply+2 >= len(r.Moves) || forker.Role == chess.King || after.unsafe(forker) {
		return Tactic{}, false
	}
	prey := slices.DeleteFunc(after.targets(forker), func(target chess.Piece) bool {
		hitsBack := target.Attacks(after.Occupied()).Has(forker.Square)
		return target.Role == chess.Pawn || worth(target) <= worth(forker) && (hitsBack || !after.loose(target))
	})
	slices.SortStableFunc(prey, func(a, b chess.Piece) int { return cmp.Compare(worth(b), worth(a)) })
	return Tactic{Fork, ply, forker, prey}, len(prey) >= 2
}
