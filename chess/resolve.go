package chess

import (
	"slices"
	"strings"
)

// resolve finds the one legal move that a notation can mean.
func (p *Position) resolve(n Notation) (Move, *MoveError) {
	if n.castling {
		return p.resolveCastling(n.kingside)
	}
	if n.promotion == King && !p.rules.Traits().LosingWins {
		return 0, &MoveError{Reason: BadPromotion}
	}
	if n.foreign != 0 || n.notAPawn {
		return p.resolveForeignLetter(n)
	}
	switch n.b {
	case bPawnOrBishop:
		if pawnAttacks(p.turn, p.pawns&p.us&n.origins)&n.to.Set() == 0 && (p.us&p.role(Bishop) != 0 || n.to.File() == 1) {
			n.role, n.origins, n.origin = Bishop, allSquares, ""
		}
	case bSquareOrBishop:
		return p.resolveSquareOrBishop(n)
	}
	if kingside, ok := p.looksLikeCastling(n); ok {
		return p.resolveKingLeap(n, kingside)
	}
	fits := p.fitting(n)
	switch {
	case len(fits) == 0:
		return 0, p.explainNotation(n)
	case len(fits) > 1:
		return 0, p.listing(Ambiguous, n.to, fits)
	case n.capture && p.captured(fits[0]) == 0:
		return 0, p.listing(NotACapture, n.to, fits)
	case n.promotion != 0 && fits[0].Promotion() == 0:
		return 0, p.listing(NotAPromotion, n.to, fits)
	}
	return fits[0], nil
}

// candidates returns our pieces that a notation can be speaking of.
func (p *Position) candidates(n Notation) SquareSet {
	if n.role == 0 {
		return p.us & n.origins
	}
	return p.us & n.origins & p.role(n.role)
}

// fitting returns the legal moves, castling aside, that agree with a notation's piece and squares.
func (p *Position) fitting(n Notation) []Move {
	candidates, promotion := p.candidates(n), n.promotion
	if promotion == 0 {
		promotion = Queen
	}
	return slices.DeleteFunc(p.AppendMoves(make([]Move, 0, 64)), func(m Move) bool {
		return m.To() != n.to || !candidates.Has(m.From()) || m.kind() == castle ||
			m.Promotion() != 0 && m.Promotion() != promotion
	})
}

func (p *Position) listing(reason Reason, target Square, moves []Move) *MoveError {
	return &MoveError{Reason: reason, Target: target, Choices: p.sans(moves)}
}

func (p *Position) sans(moves []Move) []string {
	sans := make([]string, len(moves))
	for i, m := range moves {
		sans[i] = p.SAN(m)
	}
	slices.Sort(sans)
	return sans
}

// resolveSquareOrBishop reads "B2c3": the piece on b2, or a bishop on the second rank.
func (p *Position) resolveSquareOrBishop(n Notation) (Move, *MoveError) {
	n.b = bSettled
	asBishop := n
	asBishop.role, asBishop.origin, asBishop.origins = Bishop, n.origin[1:], rankSet(n.origins.first().Rank())

	bySquare, squareErr := p.resolve(n)
	byBishop, bishopErr := p.resolve(asBishop)
	switch {
	case bishopErr != nil:
		return bySquare, squareErr
	case strings.HasPrefix(p.SAN(byBishop), "B"+asBishop.origin), bySquare == byBishop:
		return byBishop, nil // This is the very text that SAN gives the move.
	case squareErr == nil:
		return 0, p.listing(Ambiguous, n.to, []Move{bySquare, byBishop})
	case p.us&n.origins != 0:
		return 0, squareErr // It is more likely a mistake with the piece on that square.
	}
	return byBishop, nil
}

// resolveForeignLetter reads a first letter that is a file in English, and may be a piece in another
// language. It plays the pawn only where the text can be a pawn's capture and that piece does not fit.
func (p *Position) resolveForeignLetter(n Notation) (Move, *MoveError) {
	asPawn, asPiece := n, Notation{role: n.foreign, origins: allSquares, to: n.to}
	asPawn.foreign, asPawn.notAPawn = 0, false
	var byPiece []Move
	if n.foreign != 0 {
		byPiece = p.fitting(asPiece)
	}
	byPawn := p.fitting(asPawn)
	switch {
	case n.notAPawn:
		return 0, p.listing(ForeignLetter, n.to, slices.Concat(byPiece, byPawn))
	case len(byPiece) > 0 && len(byPawn) > 0:
		return 0, p.listing(Ambiguous, n.to, slices.Concat(byPiece, byPawn))
	case len(byPiece) > 0:
		return 0, p.listing(ForeignLetter, n.to, byPiece)
	}
	return p.resolve(asPawn)
}
