package tactic

import "chessbot/chess"

// skewer finds a capture across the square that a more valuable piece has just had to leave.
func (r replay) skewer(ply int) (Tactic, bool) {
	if ply == 0 {
		return Tactic{}, false
	}
	before, capture, flight := &r.boards[ply], r.Moves[ply], r.Moves[ply-1]
	attacker, victim, fled := before.At(capture.From()), before.At(capture.To()), r.boards[ply-1].At(flight.From())
	found := before.Victim(capture) != 0 && slides(attacker) && !r.mates(ply) && flight.To() != capture.To() &&
		chess.Between(capture.From(), capture.To()).Has(flight.From()) && worth(fled) > worth(victim) && before.unsafe(victim)
	return Tactic{Skewer, ply - 2, attacker, []chess.Piece{fled, victim}}, found
}
