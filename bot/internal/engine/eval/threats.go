package eval

import "chessbot/chess"

// judgeThreats values what a side attacks, and the room that it has or takes away.
func (e *evaluation) judgeThreats(side chess.Color) {
	side &= 1
	foe, onMove := side^1, count(e.Turn() == side)
	prey := e.Sides[foe] &^ e.ByRole[chess.King]
	guarded := e.attackedBy[foe][chess.Pawn]
	defended := guarded | e.attacked[foe]&^(e.twice[side]&^e.twice[foe])
	for attacker := range 6 {
		for rest := prey & e.attackedBy[side][attacker+1]; rest != 0; rest &= rest - 1 {
			square := first(rest)
			row := (6*onMove+attacker)*2 + count(has(defended, square))
			e.add(side, threat+5*row+int(e.Roles[square]-chess.Pawn), 1)
		}
	}

	const thirdRank, ownCentre = 0xff << 16, 0x3c3c3c00
	pawns, empty := e.men(side, chess.Pawn), ^e.Occupied()
	steps := forward(side, pawns) & empty
	steps |= forward(side, steps&seenBy(side, thirdRank)) & empty
	steps &= ^guarded & (e.attacked[side] | ^e.attacked[foe])
	e.add(side, pushThreat+onMove, (pawnAttacks(side, steps) & e.Officers(foe)).Count())

	e.add(side, restricted, (e.attacked[side] & e.attacked[foe] &^ defended).Count())
	e.add(side, space, (seenBy(side, ownCentre) & ahead(foe, pawns) &^ e.attacked[foe]).Count())
}
