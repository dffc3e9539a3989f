// Package eval says what a position is worth without searching it. The
// evaluation counts features, each with a weight for the middlegame and one for
// the ending. The weights are tuned on the engine's own games, by package lab.
package eval

import "chessbot/chess"

// A Board is a position, with what a search asks of it again and again laid out.
type Board struct {
	chess.Position
	Sides  [2]chess.SquareSet
	ByRole [chess.King + 1]chess.SquareSet
	Roles  [64]chess.Role
}

// Load makes the board show a position.
func (b *Board) Load(p chess.Position) {
	*b = Board{Position: p}
	for side := range chess.Color(2) {
		for role := chess.Pawn; role <= chess.King; role++ {
			pieces := p.Pieces(side, role)
			b.Sides[side] |= pieces
			b.ByRole[role] |= pieces
			for square := range pieces.All() {
				b.Roles[square] = role
			}
		}
	}
}

// PlayInto sets next to the board after a legal move.
func (b *Board) PlayInto(next *Board, m chess.Move) {
	from, to, us := m.From(), m.To(), b.Turn()&1
	role, victim := b.Roles[from], b.Roles[to]
	if m.Promotion() != 0 || has(b.Sides[us], to) || b.isEnPassant(m) {
		next.Load(b.Play(m))
		return
	}
	next.Position, next.Sides, next.ByRole, next.Roles = b.Play(m), b.Sides, b.ByRole, b.Roles
	next.Sides[us] ^= setOf(from) | setOf(to)
	next.Sides[us^1] &^= setOf(to)
	next.ByRole[victim] &^= setOf(to)
	next.ByRole[role] ^= setOf(from) | setOf(to)
	next.Roles[from], next.Roles[to] = 0, role
}

func (b *Board) isEnPassant(m chess.Move) bool {
	return b.Roles[m.From()] == chess.Pawn && b.Roles[m.To()] == 0 && m.From().File() != m.To().File()
}

// Victim returns what a move captures, or zero.
func (b *Board) Victim(m chess.Move) chess.Role {
	switch {
	case has(b.Sides[b.Turn()&1^1], m.To()):
		return b.Roles[m.To()]
	case b.isEnPassant(m):
		return chess.Pawn
	}
	return 0
}

// Occupied returns where the men of both sides stand.
func (b *Board) Occupied() chess.SquareSet { return b.Sides[0] | b.Sides[1] }

// Officers returns a side's men other than its pawns and its king.
func (b *Board) Officers(side chess.Color) chess.SquareSet {
	return b.Sides[side&1] &^ (b.ByRole[chess.Pawn] | b.ByRole[chess.King])
}

// Bare reports whether a side has nothing but its king.
func (b *Board) Bare(side chess.Color) bool { return b.Sides[side&1]&^b.ByRole[chess.King] == 0 }

func (b *Board) men(side chess.Color, role chess.Role) chess.SquareSet {
	return b.Sides[side&1] & b.ByRole[role]
}

func (b *Board) kingOf(side chess.Color) chess.Square { return first(b.men(side, chess.King)) }

// Attackers returns the men of both sides that would attack a square if only
// the given squares were occupied.
func (b *Board) Attackers(square chess.Square, occupied chess.SquareSet) chess.SquareSet {
	target, queens := setOf(square), b.ByRole[chess.Queen]
	found := pawnAttacks(chess.Black, target)&b.men(chess.White, chess.Pawn) |
		pawnAttacks(chess.White, target)&b.men(chess.Black, chess.Pawn) |
		knightReach[square&63]&b.ByRole[chess.Knight] |
		kingReach[square&63]&b.ByRole[chess.King] |
		attacks(chess.Bishop, square, occupied)&(b.ByRole[chess.Bishop]|queens) |
		attacks(chess.Rook, square, occupied)&(b.ByRole[chess.Rook]|queens)
	return found & occupied
}

// KingAttacked is the test for check that also works under Capture, which has no check.
func (b *Board) KingAttacked(side chess.Color) bool {
	return b.Attackers(b.kingOf(side), b.Occupied())&b.Sides[side&1^1] != 0
}
