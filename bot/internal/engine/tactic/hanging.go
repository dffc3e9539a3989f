package tactic

import (
	"chessbot/bot/internal/engine/eval"
	"chessbot/chess"
)

// hanging finds a first move that takes an undefended piece for good, and is no mere recapture.
func (r replay) hanging(ply int) (Tactic, bool) {
	before, capture := &r.boards[0], r.Moves[0]
	victim, side := before.At(capture.To()), before.Turn()
	if ply > 0 || before.Victim(capture) <= chess.Pawn || victim.Role == chess.King || !before.loose(victim) {
		return Tactic{}, false
	}
	recapture := r.Taken.Role != 0 && r.Taken.Square == victim.Square && worth(r.Taken) >= worth(victim)
	keeps := len(r.Moves) < 3 || eval.Lead(r.boards[3].Position, side) >= eval.Lead(r.boards[1].Position, side)
	return Tactic{Hanging, 0, before.At(capture.From()), []chess.Piece{victim}}, keeps && !recapture
}
