package chess

// moveSets holds a position's legal moves as sets of squares, which can be
// counted without being listed.
type moveSets struct {
	// Pieces other than pawns. An entry of targets counts only for a square in movers.
	movers  SquareSet
	targets [64]SquareSet

	// Pawns, by the square that they arrive on.
	steps, doubleSteps, westward, eastward SquareSet

	// enPassant holds the pawns that may capture so.
	enPassant SquareSet
	// castlers holds the rooks that the king may castle with.
	castlers SquareSet
}

// limits is what the king's safety leaves to the other pieces.
type limits struct {
	// allowed leaves out our own squares. In check it has only those that capture or block.
	allowed SquareSet
	// The rays from the king up to and including each piece that pins.
	diagonalPins, straightPins SquareSet
	inCheck                    bool
}

// generate fills s with the legal moves and returns their number. All rule sets share its parts.
func (p *Position) generate(s *moveSets) int {
	s.enPassant, s.castlers = 0, 0
	if traits := p.rules.Traits(); !traits.OnlyMateWins {
		switch {
		case traits.LosingWins:
			return p.generateCapturesFirst(s)
		case p.kings&p.us == 0 || p.ownWinner() != NoResult:
			*s = moveSets{}
			return 0
		case !traits.HasCheck:
			return p.generateUnbound(s, ^p.us)
		}
	}
	king := p.ourKing()
	steps, l, count := kingReach[king&63]&^p.us, p.limits(king), 0
	if steps != 0 {
		steps = p.unattacked(steps, king.Set())
	}
	if p.castlers&p.us != 0 && !l.inCheck {
		s.castlers = p.readyCastlers(king)
		count += s.castlers.Count()
	}
	if p.passed != 0 {
		s.enPassant = p.enPassantCapturers()
		count += s.enPassant.Count()
	}
	s.targets[king&63] = steps
	return count + steps.Count() + p.pieceMoves(s, l) + p.pawnMoves(s, l)
}

func (p *Position) limits(king Square) limits {
	l := limits{allowed: ^p.us}
	checkers := p.them & (knightReach[king&63]&p.knights | pawnAttacks(p.turn, king.Set())&p.pawns)
	evasions := checkers
	diagonal := bishopReach[king&63] & p.diagonal
	for sliders := p.them & (diagonal | rookReach[king&63]&p.straight); sliders != 0; sliders &= sliders - 1 {
		slider := sliders.first()
		gap := Between(king, slider)
		ray := gap | slider.Set()
		switch shield := gap & p.occupied(); {
		case shield.several() || shield&p.them != 0:
		case shield == 0:
			checkers |= slider.Set()
			evasions |= ray
		case diagonal.Has(slider):
			l.diagonalPins |= ray
		default:
			l.straightPins |= ray
		}
	}
	if checkers != 0 {
		l.inCheck, l.allowed = true, evasions
		if checkers.several() {
			l.allowed = 0
		}
	}
	return l
}

// unattacked returns those of the squares on which our king would be safe. The
// pieces that are lifted, the king among them, shield nothing.
func (p *Position) unattacked(squares, lifted SquareSet) SquareSet {
	attacked := pawnAttacks(p.turn.Other(), p.pawns&p.them) | kingReach[(p.kings&p.them).first()&63]
	for rest := p.knights & p.them; rest != 0; rest &= rest - 1 {
		attacked |= knightReach[rest.first()&63]
	}
	// Most sliders are on no line with any of the squares, which is cheap to see.
	occupied := p.occupied() &^ lifted
	for rest := p.diagonal & p.them; rest != 0; rest &= rest - 1 {
		if from := rest.first() & 63; bishopReach[from]&squares != 0 {
			attacked |= bishopAttacks(from, occupied)
		}
	}
	for rest := p.straight & p.them; rest != 0; rest &= rest - 1 {
		if from := rest.first() & 63; rookReach[from]&squares != 0 {
			attacked |= rookAttacks(from, occupied)
		}
	}
	return squares &^ attacked
}

func (p *Position) pieceMoves(s *moveSets, l limits) (count int) {
	occupied, pins := p.occupied(), l.diagonalPins|l.straightPins
	add := func(from Square, targets SquareSet) {
		s.targets[from&63] = targets
		count += targets.Count()
	}
	free := p.us &^ pins
	for rest := free & p.knights; rest != 0; rest &= rest - 1 {
		add(rest.first(), knightReach[rest.first()&63]&l.allowed)
	}
	for rest := free & p.diagonal &^ p.straight; rest != 0; rest &= rest - 1 {
		add(rest.first(), bishopAttacks(rest.first(), occupied)&l.allowed)
	}
	for rest := free & p.straight &^ p.diagonal; rest != 0; rest &= rest - 1 {
		add(rest.first(), rookAttacks(rest.first(), occupied)&l.allowed)
	}
	for rest := free & p.straight & p.diagonal; rest != 0; rest &= rest - 1 {
		add(rest.first(), (bishopAttacks(rest.first(), occupied)|rookAttacks(rest.first(), occupied))&l.allowed)
	}
	// A pinned slider may still move along its pin, if it moves that way at all.
	sliding := p.us & (l.diagonalPins&p.diagonal | l.straightPins&p.straight)
	for rest := sliding; rest != 0; rest &= rest - 1 {
		if from := rest.first(); l.diagonalPins.Has(from) {
			add(from, bishopAttacks(from, occupied)&l.diagonalPins&l.allowed)
		} else {
			add(from, rookAttacks(from, occupied)&l.straightPins&l.allowed)
		}
	}
	s.movers = free&^p.pawns | sliding
	return count
}

func (p *Position) pawnMoves(s *moveSets, l limits) int {
	pawns, empty, up := p.pawns&p.us, ^p.occupied(), forward(p.turn)
	free := pawns &^ (l.diagonalPins | l.straightPins)

	steps := (free.shifted(up) | (pawns&l.straightPins).shifted(up)&l.straightPins) & empty
	s.steps = steps & l.allowed
	s.doubleSteps = (steps & homeRank(p.turn, 2)).shifted(up) & empty & l.allowed

	ahead, pinnedAhead, prey := free.shifted(up), (pawns & l.diagonalPins).shifted(up), p.them&l.allowed
	s.westward = (ahead>>1 | pinnedAhead>>1&l.diagonalPins) &^ fileH & prey
	s.eastward = (ahead<<1 | pinnedAhead<<1&l.diagonalPins) &^ fileA & prey

	count := (s.steps | s.doubleSteps).Count() + s.westward.Count() + s.eastward.Count()
	if (s.steps|s.westward|s.eastward)&endRanks != 0 {
		count += 3 * ((s.steps & endRanks).Count() + (s.westward & endRanks).Count() + (s.eastward & endRanks).Count())
	}
	return count
}

// enPassantCapturers tries each capture out, since it takes two pawns off one rank at once.
func (p *Position) enPassantCapturers() SquareSet {
	capturers := pawnAttacks(p.turn.Other(), p.passed.Set()) & p.pawns & p.us
	for rest := capturers; rest != 0 && p.rules.Traits().HasCheck; rest &= rest - 1 {
		if from := rest.first(); p.checkersAfter(newMove(from, p.passed, enPassant)) != 0 {
			capturers &^= from.Set()
		}
	}
	return capturers
}

// checkersAfter returns the pieces that would attack our king after a move other than castling.
func (p *Position) checkersAfter(m Move) SquareSet {
	king := p.ourKing()
	if m.From() == king {
		king = m.To()
	}
	taken := p.captured(m)
	return p.attackers(king, p.occupied()&^m.From().Set()&^taken|m.To().Set()) &^ taken
}

// readyCastlers returns the rooks that a king which is not in check may castle
// with. The rook is lifted too: in Chess960 it may be all that shields the king's target.
func (p *Position) readyCastlers(king Square) (ready SquareSet) {
	for rest := p.castlers & p.us; rest != 0; rest &= rest - 1 {
		rook := rest.first()
		if free, safe := castlingNeeds(king, rook); free&p.occupied() == 0 && p.unattacked(safe, king.Set()|rook.Set()) == safe {
			ready |= rook.Set()
		}
	}
	return ready
}

// generateUnbound generates the moves onto some squares, where no king's safety limits them.
func (p *Position) generateUnbound(s *moveSets, allowed SquareSet) (count int) {
	for king := range (p.kings & p.us).All() {
		s.targets[king&63] = kingReach[king&63] & allowed
		count += s.targets[king&63].Count()
	}
	return count + p.pieceMoves(s, limits{allowed: allowed}) + p.pawnMoves(s, limits{allowed: allowed})
}
