package tactic

import "chessbot/chess"

// Threatened returns the best piece, other than a pawn or the king, that a move attacks and could take with profit.
func Threatened(p chess.Position, m chess.Move) (best chess.Piece, found bool) {
	if p.Rules().Traits().LosingWins {
		return best, false
	}
	var after board
	after.Load(p.Play(m))
	mover := after.At(m.Landing())
	for _, target := range after.targets(mover) {
		if target.Role != chess.King && target.Role > max(best.Role, chess.Pawn) && (worth(mover) < worth(target) || after.loose(target)) {
			best, found = target, true
		}
	}
	return best, found
}
