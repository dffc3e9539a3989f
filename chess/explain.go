package chess

import (
	"slices"
)

// explainNotation says why no legal move fits a notation.
func (p *Position) explainNotation(n Notation) *MoveError {
	candidates := p.candidates(n)
	if candidates == 0 {
		if !n.origins.several() && p.us&n.origins == 0 {
			return p.explain(n.origins.first(), n.to)
		}
		return &MoveError{Reason: NoSuchPiece, Piece: Piece{Color: p.turn, Role: n.role}, Target: n.to, Text: n.origin}
	}
	// Of several pieces, the one that came closest to a legal move is the one that was meant.
	var best *MoveError
	for from := range candidates.All() {
		err := p.explain(from, n.to)
		if n.capture && err.Reason == PawnBlocked {
			err.Reason = WrongShape
		}
		if best == nil || p.closeness(err) > p.closeness(best) {
			best = err
		}
	}
	if candidates.several() && best.Reason == WrongShape {
		return &MoveError{Reason: NoneReaches, Piece: Piece{Color: p.turn, Role: n.role}, Target: n.to}
	}
	return best
}

func (p *Position) closeness(err *MoveError) int {
	ladder := [...]Reason{
		WrongShape, SameSquare, LateDoubleStep, Blocked, PawnBlocked, OwnPieceOnTarget,
		PawnNeedsCapture, LateEnPassant, NoEnPassant, Pinned, UncoversKing, StillInCheck, IntoCheck, MustCapture,
	}
	return slices.Index(ladder[:], err.Reason)
}

// explain says why a move between two squares, known to be illegal, is so.
func (p *Position) explain(from, to Square) *MoveError {
	err := &MoveError{Piece: p.At(from), Target: to}
	var culprits SquareSet
	switch {
	case from == to:
		err.Reason = SameSquare
	case err.Piece.Role == 0:
		err.Reason = EmptySquare
	case err.Piece.Color != p.turn:
		err.Reason = OpponentsPiece
	case err.Piece.Role == Pawn:
		err.Reason, culprits = p.pawnObstacle(from, to)
	case !err.Piece.Attacks(0).Has(to):
		err.Reason = WrongShape
	case Between(from, to)&p.occupied() != 0:
		err.Reason, culprits = Blocked, Between(from, to)&p.occupied()
	case p.us.Has(to):
		err.Reason, culprits = OwnPieceOnTarget, to.Set()
	}
	if err.Reason == "" && p.rules.Traits().LosingWins {
		err.Reason, err.Choices = MustCapture, p.sans(p.AppendMoves(nil))
	} else if err.Reason == "" {
		err.Reason, culprits = p.kingDanger(from, to)
		if legal := p.AppendMoves(nil); len(legal) <= 5 {
			err.Choices = p.sans(legal)
		}
	}
	if culprits != 0 {
		err.Other = p.At(nearest(from, culprits))
	}
	return err
}

// nearest returns the first of some squares that lie one way along a line from a square.
func nearest(from Square, squares SquareSet) Square {
	if squares.first() > from {
		return squares.first()
	}
	return squares.last()
}

// pawnObstacle gives no reason if the pawn could move so but for its king.
func (p *Position) pawnObstacle(from, to Square) (Reason, SquareSet) {
	up := forward(p.turn)
	switch step := int(to) - int(from); {
	case step == 2*up && !homeRank(p.turn, 1).Has(from):
		return LateDoubleStep, 0
	case step == up || step == 2*up:
		if blockers := (Between(from, to) | to.Set()) & p.occupied(); blockers != 0 {
			return PawnBlocked, blockers
		}
		return "", 0
	case !pawnAttacks(p.turn, from.Set()).Has(to):
		return WrongShape, 0
	case p.us.Has(to):
		return OwnPieceOnTarget, to.Set()
	case p.them.Has(to) || p.passed != 0 && to == p.passed:
		return "", 0
	}
	beside := to.Set().shifted(-up) & p.pawns & p.them & homeRank(p.turn, 4)
	switch {
	case beside == 0:
		return PawnNeedsCapture, 0
	case p.rules.Traits().HasEnPassant:
		return LateEnPassant, beside
	}
	return NoEnPassant, beside
}

// kingDanger says how a move that is sound in itself leaves the king attacked.
func (p *Position) kingDanger(from, to Square) (Reason, SquareSet) {
	kind := plain
	if p.pawns.Has(from) && p.passed != 0 && to == p.passed {
		kind = enPassant
	}
	attackers := p.checkersAfter(newMove(from, to, kind))
	if from == p.ourKing() {
		return IntoCheck, attackers
	}
	if remaining := attackers & p.checkers(); remaining != 0 {
		return StillInCheck, remaining
	}
	if kind == enPassant {
		return UncoversKing, attackers
	}
	return Pinned, attackers
}
