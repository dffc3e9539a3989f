package tactic

import (
	"slices"

	"chessbot/chess"
)

// trapped finds the capture of a piece that was attacked and had nowhere safe to go.
func (r replay) trapped(ply int) (Tactic, bool) {
	if ply == 0 || r.boards[ply].Victim(r.Moves[ply]) == 0 {
		return Tactic{}, false
	}
	square, before := r.Moves[ply].To(), &r.boards[ply-1]
	if flight := r.Moves[ply-1]; flight.To() == square {
		square = flight.From()
	}
	victim := before.At(square)
	if victim.Role <= chess.Pawn || victim.Role == chess.King || !before.cannotEscape(victim) {
		return Tactic{}, false
	}
	return Tactic{Trapped, ply - 2, before.attackers(victim)[0], []chess.Piece{victim}}, true
}

// cannotEscape reports whether a piece of the side to move is lost for want of a square, and not because of a
// check or a pin.
func (b *board) cannotEscape(piece chess.Piece) bool {
	if _, pinned := b.pinnerOf(piece); pinned || b.KingAttacked(piece.Color) || !b.unsafe(piece) {
		return false
	}
	return !slices.ContainsFunc(b.AppendMoves(nil), func(m chess.Move) bool {
		if m.From() != piece.Square {
			return false
		}
		var next board
		b.PlayInto(&next.Board, m)
		return worth(b.At(m.To())) >= worth(piece) || !next.unsafe(next.At(m.To()))
	})
}
