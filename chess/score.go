package chess

// Score counts a side's pieces: queen 9, rook 5, bishop 3, knight 2.5 and pawn
// 1, or 0.5 for each pawn that shares its file with another of its colour.
func (p Position) Score(c Color) float64 {
	count := func(r Role) float64 { return float64(p.Pieces(c, r).Count()) }
	score := 9*count(Queen) + 5*count(Rook) + 3*count(Bishop) + 2.5*count(Knight) + count(Pawn)
	for file := range 8 {
		if pawns := p.Pieces(c, Pawn) & fileSet(file); pawns.several() {
			score -= 0.5 * float64(pawns.Count())
		}
	}
	return score
}

// OnPoints returns the result that the scores give.
func (p Position) OnPoints() Result {
	switch white, black := p.Score(White), p.Score(Black); {
	case white > black:
		return WhiteWins
	case black > white:
		return BlackWins
	}
	return Draw
}

// CanWin reports whether a side has the material to win, given the opponent's
// help.
func (p Position) CanWin(c Color) bool {
	if canWin := p.rules.Traits().canWin; canWin != nil {
		return canWin(p, c)
	}
	own, other := p.side(c)&^p.kings, p.side(c.Other())&^p.kings
	bishops := p.role(Bishop)
	switch {
	case own&(p.pawns|p.straight) != 0:
		return true
	case own&p.knights != 0:
		// A lone knight mates only a king that is hemmed in by something other than a queen.
		return own.several() || other&^p.role(Queen) != 0
	case own != 0:
		return bishops&darkSquares != 0 && bishops&^darkSquares != 0 || p.pawns|p.knights != 0
	}
	return false
}
