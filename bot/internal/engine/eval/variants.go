package eval

import (
	"chessbot/chess"
)

// otherWayToWin says what a side's progress is worth toward a win that is no mate. The weights are set by
// matches, and not tuned on positions.
func (e *evaluation) otherWayToWin(side chess.Color) int {
	if e.traits.CountsChecks {
		return e.checkingChances(side)
	}
	return e.nearnessToGoal(side)
}

// checkingChances counts the checks that a side has given, and those that it has at hand. Each is worth more
// as fewer are needed.
func (e *evaluation) checkingChances(side chess.Color) int {
	given, enemy := min(e.Checks(side), chess.ChecksToWin-1), side.Other()
	king, occupied, by := e.king[enemy], e.Occupied(), &e.attackedBy[side]
	diagonal, straight := attacks(chess.Bishop, king, occupied), attacks(chess.Rook, king, occupied)
	checks := (knightReach[king&63]&by[chess.Knight] | diagonal&(by[chess.Bishop]|by[chess.Queen]) |
		straight&(by[chess.Rook]|by[chess.Queen])) &^ e.Sides[side]
	safe := checks &^ e.attacked[enemy]
	exposure := ((diagonal | straight) &^ e.Sides[enemy]).Count() * min(e.Officers(side).Count(), 4)
	chances := 63*min(safe.Count(), 2) + 39*min(checks.Count(), 3) + exposure + max(e.danger[enemy].middle(), 0)/4
	return [...]int{0, 233, 545}[given] + chances*(given+1)
}

// nearnessToGoal counts the steps that a side's king needs over squares that are free and not attacked now. It
// matters more as the enemy's pieces go.
func (e *evaluation) nearnessToGoal(side chess.Color) int {
	enemy := side.Other()
	open := ^(e.attacked[enemy] | e.men(side, chess.Pawn))
	reached, bonus := setOf(e.king[side]), 0
	for _, worth := range [...]int{420, 190, 80, 25} {
		beside := reached | reached&^fileA>>1 | reached&^fileH<<1
		if reached = (beside | beside<<8 | beside>>8) & open; reached&e.traits.Goal != 0 {
			bonus = worth
			break
		}
	}
	king := e.king[side]
	steps := 3 - min(fromEdge(king.File()), fromEdge(king.Rank()))
	bonus += 40 * (3 - steps) * (4 - steps) / 2
	return bonus * (12 - min(e.Officers(enemy).Count(), 8)) / 8
}

// burden is what it costs to have a piece still, where losing wins.
var burden = [chess.King + 1]Score{chess.Pawn: 74, chess.Knight: 63, chess.Bishop: 83, chess.Rook: 100, chess.Queen: 44, chess.King: 37}

// Losing judges a position under rules where losing wins, and in which no capture is due.
func Losing(p chess.Position) Score {
	var b Board
	b.Load(p)
	return b.burdenOf(p.Turn().Other()) - b.burdenOf(p.Turn())
}

// burdenOf counts a side's pieces, and more for those that can move, since a side wins by having no move.
func (b *Board) burdenOf(side chess.Color) (sum Score) {
	const freePawn = 23
	occupied := b.Occupied()
	for square := range b.Sides[side].All() {
		piece := chess.Piece{Color: side, Role: b.Roles[square], Square: square}
		sum += burden[piece.Role]
		if piece.Role != chess.Pawn {
			sum += Score((piece.Attacks(occupied) &^ occupied).Count())
		} else if !occupied.Has(square + 8 - 16*chess.Square(side)) {
			sum += freePawn
		}
	}
	return sum
}
