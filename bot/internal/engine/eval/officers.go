package eval

import "chessbot/chess"

// judgeOfficers values a side's knights, bishops, rooks and queens, and notes what they attack.
func (e *evaluation) judgeOfficers(side chess.Color) {
	side &= 1
	foe, occupied, pawns := side^1, e.Occupied(), e.men(side, chess.Pawn)
	stuck := pawns & forward(foe, occupied)
	free := ^(stuck | setOf(e.king[side]) | e.attackedBy[foe][chess.Pawn])
	zone, pawnCount := kingZone(e.king[foe]), pawns.Count()
	// A slider sees through its own side's queens, and a rook through the other rook.
	queens := e.men(side, chess.Queen)
	blockers := [...]chess.SquareSet{0, occupied &^ queens, occupied &^ queens &^ e.men(side, chess.Rook), occupied}

	for officer := range 4 {
		role := chess.Knight + chess.Role(officer)
		for rest := e.men(side, role); rest != 0; rest &= rest - 1 {
			square := first(rest)
			reach := attacks(role, square, blockers[officer])
			e.twice[side] |= e.attacked[side] & reach
			e.attacked[side] |= reach
			e.attackedBy[side][role] |= reach

			e.add(side, material+1+officer, 1)
			e.place(side, role, square)
			e.add(side, mobility+28*officer+(reach&free).Count(), 1)
			e.add(side, withPawns+officer, pawnCount-5)
			e.add(side, nearOwnKing+officer, 4-distance(square, e.king[side]))
			e.add(side, nearFoeKing+officer, 4-distance(square, e.king[foe]))
			if reach&zone != 0 {
				e.endanger(foe, kingAttacker+officer, 1)
				e.endanger(foe, kingAttacks+officer, (reach & zone).Count())
			}
			if file := fileA << square.File(); role == chess.Rook && file&pawns == 0 {
				e.add(side, rookFile+count(file&e.ByRole[chess.Pawn] == 0), 1)
			}
		}
	}
	e.judgeMinors(side, stuck)
}

func (e *evaluation) judgeMinors(side chess.Color, stuckPawns chess.SquareSet) {
	const fourthToSixthRank = 0x0000ffffff000000
	foe, pawns, guarded := side.Other(), e.men(side, chess.Pawn), e.attackedBy[side&1][chess.Pawn]
	outposts := seenBy(side, fourthToSixthRank) &^ beside(ahead(foe, e.men(foe, chess.Pawn)))
	shielded := forward(foe, e.ByRole[chess.Pawn])
	for minor := range 2 {
		men := e.men(side, chess.Knight+chess.Role(minor))
		e.add(side, outpost+2*minor, (men & outposts &^ guarded).Count())
		e.add(side, outpost+2*minor+1, (men & outposts & guarded).Count())
		e.add(side, behindPawn+minor, (men & shielded).Count())
	}
	bishops := e.men(side, chess.Bishop)
	e.add(side, bishopPair, count(bishops&darkSquares != 0 && bishops&^darkSquares != 0))
	for rest := bishops; rest != 0; rest &= rest - 1 {
		square, colour := first(rest), darkSquares
		if !has(colour, square) {
			colour = ^colour
		}
		e.add(side, bishopPawns, (pawns & colour).Count())
		e.add(side, bishopPawns+1, (stuckPawns & colour).Count())
		e.add(side, longDiagonal, count((attacks(chess.Bishop, square, e.ByRole[chess.Pawn])&centre).Count() > 1))
	}
}
