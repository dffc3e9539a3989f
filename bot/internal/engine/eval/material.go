package eval

import "chessbot/chess"

// Material counts a side's men as people do: a pawn is 1, and a queen 9.
func Material(p chess.Position, side chess.Color) (pawns int) {
	for role := chess.Pawn; role < chess.King; role++ {
		pawns += Pawns(role) * p.Pieces(side, role).Count()
	}
	return pawns
}

// Pawns returns what a role counts for in Material.
func Pawns(role chess.Role) int { return int(Worth[role] / Worth[chess.Pawn]) }

// Lead returns by how much Material a side is ahead.
func Lead(p chess.Position, side chess.Color) int {
	return Material(p, side) - Material(p, side.Other())
}

// WinsAtOnce reports whether a move ends the game in its maker's favour, other than on points.
func WinsAtOnce(p chess.Position, m chess.Move) bool {
	if p.Rules().Traits().KingIsTaken {
		return p.At(m.To()).Role == chess.King
	}
	next := p.Play(m)
	return next.HasLostOtherwise() || next.InCheck() && len(next.AppendMoves(nil)) == 0
}
