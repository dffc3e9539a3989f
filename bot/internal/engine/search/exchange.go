package search

import (
	"chessbot/bot/internal/engine/eval"
	"chessbot/chess"
)

// wins is static exchange evaluation: it reports whether a move gains at least so
// much if both sides go on capturing on its target, cheapest man first, while that pays.
func wins(b *eval.Board, m chess.Move, least Score) bool {
	from, to, mover := m.From(), m.To(), b.Turn()&1
	if b.Sides[mover]>>to&1 != 0 { // The move is castling.
		return least <= 0
	}
	standing, balance := b.Roles[from], eval.Worth[b.Victim(m)]-least
	if m.Promotion() != 0 {
		standing, balance = m.Promotion(), balance+eval.Worth[m.Promotion()]-eval.Worth[chess.Pawn]
	}
	if balance < 0 || balance >= eval.Worth[standing] && standing != chess.King {
		return balance >= 0
	}
	// From here on, balance is what the side that captured last would lose if it were captured back.
	occupied, side := b.Occupied()&^(1<<from), mover
	for balance = eval.Worth[standing] - balance; ; balance = eval.Worth[standing] - balance + 1 {
		attackers := b.Attackers(to, occupied) & b.Sides[side^1]
		if attackers == 0 || balance <= 0 && standing != chess.King {
			return side == mover
		}
		if standing == chess.King {
			return side != mover
		}
		side, standing = side^1, chess.Pawn
		for attackers&b.ByRole[standing] == 0 {
			standing++
		}
		cheapest := attackers & b.ByRole[standing]
		occupied &^= cheapest & -cheapest
	}
}

// Exchange returns the material, in whole pawns, that a move gains if both sides go on capturing on its
// target while that pays. It is negative for a move that loses its piece.
func Exchange(b *eval.Board, m chess.Move) Score {
	pawn := eval.Worth[chess.Pawn]
	gain := eval.Worth[b.Victim(m)] + max(eval.Worth[m.Promotion()]-pawn, 0)
	for gain > -2*eval.Worth[chess.Queen] && !wins(b, m, gain) { // The loss of a king has no bound of its own.
		gain -= pawn
	}
	return gain
}
