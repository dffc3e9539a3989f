package chess

// looksLikeCastling reports whether a notation sends the king onto its rook, or
// further than a step to where castling would put it.
func (p *Position) looksLikeCastling(n Notation) (kingside, ok bool) {
	king := p.candidates(n) & p.kings & homeRank(p.turn, 0)
	if king == 0 || p.rules.Traits().LosingWins || !homeRank(p.turn, 0).Has(n.to) || king.Has(n.to) {
		return false, false
	}
	from, ownRook := king.first(), (p.us & p.role(Rook)).Has(n.to)
	switch file := n.to.File(); {
	case p.castlers.Has(n.to):
		return n.to > from, true
	case kingReach[from].Has(n.to), !p.rules.Traits().Shuffled && from.File() != 4:
		return false, false
	case file == 2 || file == 6:
		return file == 6, true
	default:
		// Without its right, a rook is worth a word on castling only if no other rook has one.
		return n.to > from, ownRook && p.castlers&wing(from, n.to > from) == 0 && (p.rules.Traits().Shuffled || file%7 == 0)
	}
}

// resolveKingLeap resolves castling that was typed as a move of the king.
func (p *Position) resolveKingLeap(n Notation, kingside bool) (Move, *MoveError) {
	m, err := p.resolveCastling(kingside)
	switch {
	case err != nil:
		return 0, err
	case n.origins.several():
		return 0, &MoveError{Reason: CastlingAsKingMove, Text: map[bool]string{true: "O-O", false: "O-O-O"}[kingside]}
	case n.capture:
		return 0, p.listing(NotACapture, n.to, []Move{m})
	case n.promotion != 0:
		return 0, p.listing(NotAPromotion, n.to, []Move{m})
	}
	return m, nil
}

func (p *Position) resolveCastling(kingside bool) (Move, *MoveError) {
	if !p.rules.Traits().HasCheck {
		return 0, &MoveError{Reason: NoCastling}
	}
	king := p.ourKing()
	rooks := p.castlers & p.us & wing(king, kingside)
	if rooks == 0 {
		// Target carries the wing to Game.Resolve, which knows what has moved.
		return 0, &MoveError{Reason: NoCastlingRight, Target: corner(p.turn, kingside)}
	}
	m := newMove(king, rooks.first(), castle)
	refuse := func(reason Reason, target, other Square) (Move, *MoveError) {
		return 0, &MoveError{Reason: reason, Piece: p.At(king), Target: target, Other: p.At(other)}
	}
	free, safe := castlingNeeds(king, m.To())
	if blockers := free & p.occupied(); blockers != 0 {
		return refuse(CastlingBlocked, m.Landing(), nearest(king, blockers))
	}
	if checkers := p.checkers(); checkers != 0 {
		return refuse(CastlingInCheck, m.Landing(), checkers.first())
	}
	lifted := king.Set() | rooks
	attacked := safe &^ p.unattacked(safe, lifted)
	if attacked == 0 {
		return m, nil
	}
	at, reason := nearest(king, attacked), CastlingThroughCheck
	if attacked.Has(m.Landing()) {
		at, reason = m.Landing(), CastlingIntoCheck
	}
	return refuse(reason, at, p.attackers(at, p.occupied()&^lifted).first())
}

func corner(c Color, kingside bool) Square {
	if kingside {
		return homeRank(c, 0).last()
	}
	return homeRank(c, 0).first()
}

// lostRight says how the side to move lost its right to castle towards a corner.
func (g *Game) lostRight(towards Square) *MoveError {
	side := g.current.turn
	king := g.start.Pieces(side, King).first()
	rook := g.start.castlers & g.start.side(side) & wing(king, towards.File() == 7)
	if rook == 0 {
		return &MoveError{Reason: NoCastlingRight}
	}
	for _, m := range g.moves {
		if m.From() == king {
			return &MoveError{Reason: KingHasMoved}
		}
	}
	return &MoveError{Reason: RookHasMoved, Target: rook.first()}
}
