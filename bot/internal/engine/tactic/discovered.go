package tactic

import "chessbot/chess"

// discovered finds a move that uncovers another piece's attack: a check, or a capture that follows at once.
func (r replay) discovered(ply int) (Tactic, bool) {
	move, after := r.Moves[ply], &r.boards[ply+1]
	if move.Landing() != move.To() || r.boards[ply].At(move.To()).Role == chess.Rook && r.boards[ply].Victim(move) == 0 {
		return Tactic{}, false // Castling moves the rook, and so uncovers nothing.
	}
	for _, king := range after.pieces(after.Pieces(after.Turn(), chess.King)) {
		for _, checker := range after.attackers(king) {
			if checker.Square != move.To() {
				return Tactic{Discovered, ply, checker, []chess.Piece{king}}, true
			}
		}
	}
	if ply+2 >= len(r.Moves) {
		return Tactic{}, false
	}
	later, capture := &r.boards[ply+2], r.Moves[ply+2]
	found := later.Victim(capture) != 0 && capture.To() != r.Moves[ply+1].To() && capture.From() != move.To() &&
		capture.To() != move.To() && chess.Between(capture.From(), capture.To()).Has(move.From())
	return Tactic{Discovered, ply, later.At(capture.From()), []chess.Piece{later.At(capture.To())}}, found
}
