package eval

import "chessbot/chess"

const structureBits = 13

// A structure is what pawns and kings alone decide. Most moves leave it as it is.
type structure struct {
	pawns   [2]chess.SquareSet
	kings   [2]chess.Square
	passers chess.SquareSet
	// sum is from White's side.
	sum pair
}

func (ev *Evaluator) recallStructure(e *evaluation) {
	pawns := [2]chess.SquareSet{e.men(chess.White, chess.Pawn), e.men(chess.Black, chess.Pawn)}
	key := uint64(pawns[0])*0x9e3779b97f4a7c15 ^ uint64(pawns[1])*0xc2b2ae3d27d4eb4f
	key = (key ^ key>>31 + uint64(e.king[0])<<6 + uint64(e.king[1])) * 0xd6e8feb86659fd93
	known := &ev.structures[key>>(64-structureBits)]
	if known.pawns != pawns || known.kings != e.king {
		e.judgeStructure()
		*known = structure{pawns, e.king, e.passers, e.sum[chess.White] - e.sum[chess.Black]}
	}
	e.passers, e.sum = known.passers, [2]pair{known.sum}
}

func (e *evaluation) judgeStructure() {
	for side := range chess.Color(2) {
		e.place(side, chess.King, e.king[side])
		e.judgeShelter(side)
		for square := range e.men(side, chess.Pawn).All() {
			e.judgePawn(side, square)
		}
	}
}

func (e *evaluation) judgePawn(side chess.Color, square chess.Square) {
	foe, pawn, rank := side.Other(), setOf(square), rankOf(side, square)
	ours, theirs := e.men(side, chess.Pawn), e.men(foe, chess.Pawn)
	front, stop := ahead(side, pawn), forward(side, pawn)
	neighbours := ours & beside(fileA<<square.File())
	abreast, defenders := ours&beside(pawn), ours&pawnAttacks(foe, pawn)
	sentries := theirs & beside(front)
	open := theirs&front == 0

	e.add(side, material, 1)
	e.place(side, chess.Pawn, square)
	e.add(side, doubled+fromEdge(square.File()), count(ours&front != 0))
	e.add(side, phalanx+rank, count(abreast != 0))
	e.add(side, supported+rank, defenders.Count())
	switch {
	case neighbours == 0:
		e.add(side, isolated+fromEdge(square.File()), 1)
	case neighbours&^beside(front) == 0 && stop&(theirs|pawnAttacks(foe, theirs)) != 0:
		e.add(side, backward+count(open), 1)
	}
	switch {
	case !open || ours&front != 0:
	case sentries == 0:
		e.passers |= pawn
		e.add(side, passer+rank, 1)
		e.add(side, passerOwnKing+distance(e.king[side&1], first(stop)), max(rank-2, 0))
		e.add(side, passerFoeKing+distance(e.king[foe&1], first(stop)), max(rank-2, 0))
	case (abreast | defenders).Count() >= sentries.Count():
		e.add(side, candidate+rank, 1)
	}
}

// judgePassers values what the officers do for and against a side's passed pawns.
func (e *evaluation) judgePassers(side chess.Color) {
	foe := side.Other()
	for square := range (e.passers & e.Sides[side&1]).All() {
		rank, path, stop := rankOf(side, square), ahead(side, setOf(square)), forward(side, setOf(square))
		if stop&e.Occupied() != 0 {
			e.add(side, passerBlocked+rank, 1)
			continue
		}
		hostile := e.attacked[foe&1] | e.Sides[foe&1]
		e.add(side, passerSafeStep+rank, count(stop&hostile == 0))
		e.add(side, passerSafePath+rank, count(path&hostile == 0))
		e.add(side, passerEscorted+rank, count(stop&e.attacked[side&1] != 0))
		if e.Officers(foe) == 0 {
			queening := first(path & seenBy(side, 0xff<<56))
			kingSteps := distance(e.king[foe&1], queening) - count(e.Turn() == foe)
			e.add(side, passerRunsAway, count(min(7-rank, 5) < kingSteps))
		}
	}
}
