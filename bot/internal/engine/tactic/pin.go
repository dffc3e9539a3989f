package tactic

import (
	"slices"

	"chessbot/chess"
)

// pin finds a piece that is pinned to its king, where the pin costs the defender something.
func (r replay) pin(ply int) (Tactic, bool) {
	after := &r.boards[ply+1]
	for _, king := range after.pieces(after.Pieces(after.Turn(), chess.King)) {
		for _, pinned := range after.pieces(after.Sides[king.Color] &^ king.Square.Set()) {
			if pinner, ok := after.pinnerOf(pinned); ok && after.pinMatters(pinner, pinned, king) {
				return Tactic{Pin, ply, pinner, []chess.Piece{pinned, king}}, true
			}
		}
	}
	return Tactic{}, false
}

// pinnerOf returns the enemy piece that would attack the king if a piece stepped aside.
func (b *board) pinnerOf(piece chess.Piece) (chess.Piece, bool) {
	for king := range b.Pieces(piece.Color, chess.King).All() {
		uncovered := b.Attackers(king, b.Occupied()&^piece.Square.Set()) &^ b.Attackers(king, b.Occupied())
		for square := range (uncovered & b.Sides[piece.Color.Other()]).All() {
			return b.At(square), true
		}
	}
	return chess.Piece{}, false
}

// pinMatters reports whether a pin keeps a piece from a capture that would pay, or from escaping.
func (b *board) pinMatters(pinner, pinned, king chess.Piece) bool {
	line := chess.Between(pinner.Square, king.Square) | pinner.Square.Set()
	kept := slices.ContainsFunc(b.targets(pinned), func(target chess.Piece) bool {
		return !line.Has(target.Square) && (worth(target) > worth(pinned) || b.loose(target))
	})
	reach := pinned.Attacks(b.Occupied())
	steps := reach &^ b.Sides[pinned.Color]
	if pinned.Role == chess.Pawn {
		ahead := chess.Square(int(pinned.Square) + 8 - 16*int(pinned.Color))
		steps = reach&b.Sides[pinner.Color] | ahead.Set()&^b.Occupied()
	}
	stuck := b.loose(pinned) && !reach.Has(pinner.Square) && steps&^line != 0
	return kept || stuck || worth(pinner) < worth(pinned)
}
