package chess

// Antichess has compulsory captures and no check. Whoever loses every piece, or cannot move, wins.
var antichessTraits = Traits{
	Name: "antichess", Aliases: []string{"anti"}, UCIVariant: "antichess", Variants: []string{"Antichess"},
	HasEnPassant: true, HasDrawRules: true, LosingWins: true,
	canWin: canLoseEverything,
}

// generateCapturesFirst is generate where captures are compulsory.
func (p *Position) generateCapturesFirst(s *moveSets) int {
	if p.passed != 0 {
		s.enPassant = p.enPassantCapturers()
	}
	count := s.enPassant.Count() + p.generateUnbound(s, p.them)
	if count == 0 {
		count = p.generateUnbound(s, ^p.us)
	}
	promotionsToKing := (s.steps & endRanks).Count() + (s.westward & endRanks).Count() + (s.eastward & endRanks).Count()
	return count + promotionsToKing
}

func canLoseEverything(p Position, c Color) bool {
	if p.knights == p.occupied() && p.us.Count() == 1 && p.them.Count() == 1 {
		// A knight changes its square's colour with each move, so only one of the two can ever be taken.
		sameColour := (p.knights & darkSquares).Count() != 1
		return sameColour == (c == p.turn)
	}
	return !p.armiesCannotMeet()
}

// armiesCannotMeet reports whether each side has only bishops and blocked pawns, all on a colour of its own.
func (p *Position) armiesCannotMeet() bool {
	bishops, ours := p.role(Bishop), p.pawns&p.us
	apart := p.us&darkSquares == 0 && p.them&^darkSquares == 0 || p.us&^darkSquares == 0 && p.them&darkSquares == 0
	blocked := ours.shifted(forward(p.turn)) == p.pawns&p.them
	return apart && blocked && bishops|p.pawns == p.occupied() && bishops&p.us != 0 && bishops&p.them != 0
}
