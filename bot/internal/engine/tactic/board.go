package tactic

import (
	"slices"

	"chessbot/bot/internal/engine/eval"
	"chessbot/chess"
)

// A board answers the questions that all tactics ask about a position.
type board struct{ eval.Board }

// worth counts a piece in pawns. The king is worth more than anything that could be won for it.
func worth(piece chess.Piece) int {
	if piece.Role == chess.King {
		return 99
	}
	return eval.Pawns(piece.Role)
}

func slides(piece chess.Piece) bool {
	return piece.Role == chess.Bishop || piece.Role == chess.Rook || piece.Role == chess.Queen
}

// pieces returns what stands on a set of squares.
func (b *board) pieces(set chess.SquareSet) (all []chess.Piece) {
	for square := range set.All() {
		all = append(all, b.At(square))
	}
	return all
}

// attackers returns the enemy pieces that attack a piece.
func (b *board) attackers(piece chess.Piece) []chess.Piece {
	return b.pieces(b.Attackers(piece.Square, b.Occupied()) & b.Sides[piece.Color.Other()])
}

// targets returns the enemy pieces that a piece attacks.
func (b *board) targets(piece chess.Piece) []chess.Piece {
	return b.pieces(piece.Attacks(b.Occupied()) & b.Sides[piece.Color.Other()])
}

// loose reports whether nothing defends a piece, not even from behind one of its attackers.
func (b *board) loose(piece chess.Piece) bool {
	defended := func(occupied chess.SquareSet) bool {
		return b.Attackers(piece.Square, occupied)&b.Sides[piece.Color] != 0
	}
	return !defended(b.Occupied()) && !slices.ContainsFunc(b.attackers(piece), func(attacker chess.Piece) bool {
		return slides(attacker) && defended(b.Occupied()&^attacker.Square.Set())
	})
}

// unsafe reports whether a piece can be taken for less than it is worth.
func (b *board) unsafe(piece chess.Piece) bool {
	return slices.ContainsFunc(b.attackers(piece), func(attacker chess.Piece) bool {
		return worth(attacker) < worth(piece) || b.loose(piece)
	})
}

// safeMoves returns the moves that do not leave the king attacked. Where the rules have check, these are all.
func (b *board) safeMoves() []chess.Move {
	return slices.DeleteFunc(b.AppendMoves(nil), func(m chess.Move) bool {
		var next eval.Board
		b.PlayInto(&next, m)
		return next.KingAttacked(b.Turn())
	})
}
