package chess

// A Position is a board with its rules, the side to move and the rights that go
// with it. Get one from [Rules.Start] or [ParseFEN].
//
// Exported methods take it by value, since it is immutable. The move generator's
// own take a pointer, to save the copy.
type Position struct {
	us, them SquareSet // These are the side to move, and the other.

	pawns, knights, kings SquareSet
	diagonal, straight    SquareSet // These are the sliders. A queen is in both.

	// castlers holds rooks that may still castle.
	castlers SquareSet
	// quiet counts the plies since a capture or a pawn's move.
	quiet    uint16
	fullmove uint16
	// passed is what a pawn's double step just crossed, or zero.
	passed Square
	turn   Color
	rules  Rules
	checks uint8 // This has two bits for the checks that each side has given.
}

// Rules returns the rule set that the position is played under.
func (p Position) Rules() Rules { return p.rules }

// Turn returns the side to move.
func (p Position) Turn() Color { return p.turn }

// MoveNumber starts at 1 and rises after each move of Black's.
func (p Position) MoveNumber() int { return int(p.fullmove) }

// QuietPlies counts the plies since the last capture or pawn move.
func (p Position) QuietPlies() int { return int(p.quiet) }

// Pieces returns where a side's pieces of one role stand.
func (p Position) Pieces(c Color, r Role) SquareSet { return p.side(c) & p.role(r) }

// At returns what stands on a square.
func (p Position) At(s Square) Piece {
	piece := Piece{Color: p.turn, Role: p.roleAt(s), Square: s}
	switch {
	case piece.Role == 0:
		piece.Color = White
	case p.them.Has(s):
		piece.Color = p.turn.Other()
	}
	return piece
}

// InCheck reports whether the side to move is in check, under rules that have check.
func (p Position) InCheck() bool { return p.rules.Traits().HasCheck && p.checkers() != 0 }

// Hash is equal for positions that repeat one another. It may change between
// releases, so do not store it.
func (p Position) Hash() uint64 {
	id := p.identity()
	rights := id.castlers | SquareSet(id.passed)<<16 | SquareSet(id.turn)<<24 | SquareSet(id.checks)<<32
	var hash uint64
	for _, set := range [...]SquareSet{id.us, id.pawns, id.knights, id.kings, id.diagonal, id.straight, rights} {
		hash = (hash ^ uint64(set) ^ uint64(set)>>32) * 0x9e3779b97f4a7c15
		hash ^= hash >> 29
	}
	return hash
}

// identity keeps only what FIDE compares in repetitions.
func (p *Position) identity() Position {
	id := *p
	id.quiet, id.fullmove = 0, 0
	if p.passed != 0 && p.enPassantCapturers() == 0 {
		id.passed = 0
	}
	return id
}

func (p *Position) occupied() SquareSet { return p.us | p.them }

func (p *Position) ourKing() Square { return (p.kings & p.us).first() }

func (p *Position) side(c Color) SquareSet {
	if c == p.turn {
		return p.us
	}
	return p.them
}

func (p *Position) role(r Role) SquareSet {
	switch r {
	case Pawn:
		return p.pawns
	case Knight:
		return p.knights
	case Bishop:
		return p.diagonal &^ p.straight
	case Rook:
		return p.straight &^ p.diagonal
	case Queen:
		return p.straight & p.diagonal
	case King:
		return p.kings
	}
	return 0
}

func (p *Position) roleAt(s Square) Role {
	switch {
	case !p.occupied().Has(s):
		return 0
	case p.pawns.Has(s):
		return Pawn
	case p.knights.Has(s):
		return Knight
	case p.kings.Has(s):
		return King
	case !p.straight.Has(s):
		return Bishop
	case !p.diagonal.Has(s):
		return Rook
	}
	return Queen
}

// put places a piece on an empty square.
func (p *Position) put(piece Piece) {
	set := piece.Square.Set()
	if piece.Color == p.turn {
		p.us |= set
	} else {
		p.them |= set
	}
	switch piece.Role {
	case Pawn:
		p.pawns |= set
	case Knight:
		p.knights |= set
	case Bishop:
		p.diagonal |= set
	case Rook:
		p.straight |= set
	case Queen:
		p.diagonal |= set
		p.straight |= set
	case King:
		p.kings |= set
	}
}

// attackers returns the opponent's pieces that would attack a square if only
// the given squares were occupied.
func (p *Position) attackers(s Square, occupied SquareSet) SquareSet {
	return p.them & occupied & (pawnAttacks(p.turn, s.Set())&p.pawns |
		knightReach[s&63]&p.knights |
		kingReach[s&63]&p.kings |
		bishopAttacks(s, occupied)&p.diagonal |
		rookAttacks(s, occupied)&p.straight)
}

func (p *Position) checkers() SquareSet { return p.attackers(p.ourKing(), p.occupied()) }

// captured returns the square that a move clears of an enemy piece, as a set.
func (p *Position) captured(m Move) SquareSet {
	if m.kind() == enPassant {
		return m.To().Set().shifted(-forward(p.turn))
	}
	return m.To().Set() & p.them
}

// A Placement is where the pieces stand, whatever the rules, the rights and the side to move. It can be compared.
type Placement struct{ white, pawns, knights, kings, diagonal, straight SquareSet }

// Placement returns where the pieces stand.
func (p Position) Placement() Placement {
	return Placement{p.side(White), p.pawns, p.knights, p.kings, p.diagonal, p.straight}
}
