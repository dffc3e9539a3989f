package chess

// Play returns the position after a move, which must be legal here.
func (p Position) Play(m Move) (next Position) {
	p.playInto(&next, m)
	return next
}

// Pass returns the position with the other side to move. No game allows that,
// but a search learns from it what is threatened. The side to move must not be in check.
func (p Position) Pass() Position {
	p.us, p.them, p.turn, p.passed = p.them, p.us, p.turn.Other(), 0
	return p
}

func (p *Position) playInto(next *Position, m Move) {
	from, to := m.From(), m.To()
	both := from.Set() | to.Set()
	// Treating every set alike costs less than finding out which piece moves.
	carry := func(s SquareSet) SquareSet { return s&^both | (s>>from&1)<<to }

	next.us, next.them = p.them&^both, p.us^both
	next.pawns, next.knights, next.kings = carry(p.pawns), carry(p.knights), carry(p.kings)
	next.diagonal, next.straight = carry(p.diagonal), carry(p.straight)
	next.turn, next.rules, next.fullmove = p.turn.Other(), p.rules, p.fullmove+uint16(p.turn)

	next.castlers = p.castlers &^ both
	if p.kings.Has(from) {
		next.castlers &^= homeRank(p.turn, 0)
	}
	next.quiet, next.passed = p.quiet+1, 0
	if p.pawns&from.Set()|p.them&both != 0 {
		next.quiet = 0
	}
	if from^to == 16 && p.pawns.Has(from) && p.rules.Traits().HasEnPassant {
		next.passed = (from + to) / 2
	}
	if m.kind() != plain {
		p.finishSpecial(next, m)
	}
	if next.checks = p.checks; p.rules.Traits().CountsChecks {
		next.countCheck()
	}
}

// finishSpecial corrects a position in which a move was played as if it were plain.
func (p *Position) finishSpecial(next *Position, m Move) {
	switch target := m.To().Set(); m.kind() {
	case castle:
		king, rook := castledSquares(m.From(), m.To())
		next.kings &^= target
		next.put(Piece{p.turn, King, king})
		next.put(Piece{p.turn, Rook, rook})
	case enPassant:
		next.us &^= p.captured(m)
		next.pawns &^= p.captured(m)
	default:
		next.pawns &^= target
		next.put(Piece{p.turn, m.Promotion(), m.To()})
	}
}

// PlayNull returns the position after a null move, with which annotators show a threat. It counts as a move.
// The side to move must not be in check.
func (p Position) PlayNull() Position {
	p.quiet, p.fullmove = p.quiet+1, p.fullmove+uint16(p.turn)
	return p.Pass()
}

// Without returns the position with a piece taken off, as for a game at odds. A rook takes its castling with it.
func (p Position) Without(s Square) Position {
	for _, set := range []*SquareSet{&p.us, &p.them, &p.pawns, &p.knights, &p.diagonal, &p.straight, &p.kings, &p.castlers} {
		*set &^= s.Set()
	}
	return p
}
