package eval

import "chessbot/chess"

// knownWin is added to an ending that is won with technique, so that a search steers into it.
const knownWin = 2000

// Worth is a rough value of each role, for judging exchanges and known endings.
var Worth = [chess.King + 1]Score{chess.Pawn: 100, chess.Knight: 320, chess.Bishop: 320, chess.Rook: 500, chess.Queen: 950}

// knownEnding judges the endings against a bare king that need a plan rather than weights.
func knownEnding(b *Board) (score Score, known bool) {
	strong := chess.Color(count(b.Bare(chess.White)))
	if !b.Bare(strong.Other()) || !b.Rules().Traits().AimsAtTheKing() {
		return 0, false
	}
	switch pawns := b.ByRole[chess.Pawn]; {
	case b.canForceMate():
		score = knownWin + b.worthOf(strong) + b.cornering(strong)
	case pawns == 0:
		score = b.worthOf(strong) / 32
	case b.Officers(strong) == 0 && pawns.Count() == 1 && !b.Rules().Traits().KingIsTaken:
		// Under Capture stalemate wins, so the table does not hold.
		if pawnWins(b, strong) {
			score = knownWin/2 + Score(40*rankOf(strong, first(pawns)))
		}
	default:
		return 0, false
	}
	if b.Turn() != strong {
		score = -score
	}
	return min(max(score, -limit), limit), true
}

// canForceMate is asked where one side has a bare king.
func (b *Board) canForceMate() bool {
	bishops := b.ByRole[chess.Bishop]
	return b.ByRole[chess.Queen]|b.ByRole[chess.Rook] != 0 ||
		bishops != 0 && b.ByRole[chess.Knight] != 0 ||
		bishops&darkSquares != 0 && bishops&^darkSquares != 0
}

func (b *Board) worthOf(side chess.Color) (worth Score) {
	for role := chess.Pawn; role < chess.King; role++ {
		worth += Worth[role] * Score(b.men(side, role).Count())
	}
	return worth
}

// cornering rises as the bare king is driven to where it can be mated, with the other king at its heels.
func (b *Board) cornering(strong chess.Color) Score {
	hunter, prey := b.kingOf(strong), b.kingOf(strong.Other())
	files, ranks := hunter.File()-prey.File(), hunter.Rank()-prey.Rank()
	closeness := 14 - max(files, -files) - max(ranks, -ranks)
	knights, bishops := b.ByRole[chess.Knight], b.ByRole[chess.Bishop]
	if b.Sides[strong&1].Count() != 3 || knights == 0 || bishops == 0 {
		return Score(10*closeness + 20*(6-fromEdge(prey.File())-fromEdge(prey.Rank())))
	}
	// Bishop and knight mate only in a corner of the bishop's colour.
	if bishops&darkSquares == 0 {
		prey ^= 7
	}
	offDiagonal := 7 - prey.File() - prey.Rank()
	return Score(10*closeness + 45*max(offDiagonal, -offDiagonal) - 3*distance(first(knights), b.kingOf(strong.Other())))
}

// scale says how much of its advantage a side can hope to keep in the ending, out of FullScale.
func (b *Board) scale(strong chess.Color) int {
	weak, pawns := strong.Other(), b.men(strong, chess.Pawn)
	bishops := b.ByRole[chess.Bishop]
	oppositeBishops := b.men(strong, chess.Bishop).Count() == 1 && bishops.Count() == 2 && (bishops&darkSquares).Count() == 1
	switch {
	case pawns == 0 && b.worthOf(strong) < Worth[chess.Rook]:
		return 0
	case pawns == 0 && b.worthOf(strong)-b.worthOf(weak)+Worth[chess.Pawn]*Score(b.ByRole[chess.Pawn].Count()) <= Worth[chess.Bishop]:
		return FullScale / 6
	case !b.Rules().Traits().KingIsTaken && b.holdsTheCorner(strong):
		return FullScale / 16
	case oppositeBishops && b.Officers(strong)|b.Officers(weak) == bishops:
		return 40 + 6*pawns.Count()
	case oppositeBishops:
		return min(80+6*pawns.Count(), FullScale)
	}
	return min(88+8*pawns.Count(), FullScale)
}

// holdsTheCorner reports whether a side has only pawns on a rook's file, whose
// corner the other king has reached and no bishop can drive it from.
func (b *Board) holdsTheCorner(strong chess.Color) bool {
	pawns := b.men(strong, chess.Pawn)
	if pawns == 0 || pawns&^fileA != 0 && pawns&^fileH != 0 {
		return false
	}
	corner, colour := first(ahead(strong, pawns)&seenBy(strong, 0xff<<56)), darkSquares
	if !has(colour, corner) {
		colour = ^colour
	}
	return b.Officers(strong)&^(b.ByRole[chess.Bishop]&^colour) == 0 && distance(b.kingOf(strong.Other()), corner) <= 1
}
