package tactic

import "chessbot/chess"

// backRank finds a mate along the first rank, against a king whose own pieces block every way forward.
func (r replay) backRank(ply int) (Tactic, bool) {
	if !r.mates(ply) {
		return Tactic{}, false
	}
	after := &r.boards[ply+1]
	king := after.pieces(after.Pieces(after.Turn(), chess.King))[0]
	rank := king.Square.Rank()
	if rank != 7*int(king.Color) {
		return Tactic{}, false
	}
	for square := range king.Attacks(0).All() {
		blocked := after.Sides[king.Color].Has(square) && len(after.attackers(after.At(square))) == 0
		if square.Rank() != rank && !blocked {
			return Tactic{}, false
		}
	}
	for _, checker := range after.attackers(king) {
		if checker.Square.Rank() == rank {
			return Tactic{BackRank, ply, checker, []chess.Piece{king}}, true
		}
	}
	return Tactic{}, false
}
