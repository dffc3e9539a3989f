package chess

// AppendMoves appends the legal moves to list. It allocates only if list must grow.
func (p Position) AppendMoves(list []Move) []Move {
	var sets moveSets
	p.generate(&sets)
	return p.appendSets(list, &sets, allSquares, allSquares)
}

// AppendCaptures is AppendMoves for captures and promotions alone.
func (p Position) AppendCaptures(list []Move) []Move {
	var sets moveSets
	p.generate(&sets)
	return p.appendSets(list, &sets, p.them, endRanks)
}

// appendSets lists the moves onto targets. Pawns' steps have targets of their
// own, and their captures are always listed.
func (p *Position) appendSets(list []Move, s *moveSets, targets, stepTargets SquareSet) []Move {
	up := forward(p.turn)
	list = p.appendPawnMoves(list, s.westward, up-1)
	list = p.appendPawnMoves(list, s.eastward, up+1)
	list = p.appendPawnMoves(list, s.steps&stepTargets, up)
	list = p.appendPawnMoves(list, s.doubleSteps&stepTargets, 2*up)
	for from := range s.enPassant.All() {
		list = append(list, newMove(from, p.passed, enPassant))
	}
	for from := range s.movers.All() {
		for to := range (s.targets[from&63] & targets).All() {
			list = append(list, newMove(from, to, plain))
		}
	}
	for rook := range (s.castlers & targets).All() {
		list = append(list, newMove(p.ourKing(), rook, castle))
	}
	return list
}

func (p *Position) appendPawnMoves(list []Move, targets SquareSet, step int) []Move {
	for to := range (targets &^ endRanks).All() {
		list = append(list, newMove(to-Square(step), to, plain))
	}
	for to := range (targets & endRanks).All() {
		for role := Queen; role >= Knight; role-- {
			list = append(list, newMove(to-Square(step), to, moveKind(role)))
		}
		if p.rules.Traits().LosingWins {
			list = append(list, newMove(to-Square(step), to, moveKind(King)))
		}
	}
	return list
}

func (p *Position) hasMove() bool {
	var sets moveSets
	return p.generate(&sets) > 0
}

// Perft counts the sequences of legal moves of a given length. Draws do not
// end a sequence; a win does.
func (p Position) Perft(depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	var sets moveSets
	return p.perft(depth, &sets)
}

func (p *Position) perft(depth int, sets *moveSets) (paths uint64) {
	if count := p.generate(sets); depth == 1 {
		return uint64(count)
	}
	var room [256]Move
	var next Position
	for _, m := range p.appendSets(room[:0], sets, allSquares, allSquares) {
		p.playInto(&next, m)
		if depth == 2 {
			paths += uint64(next.generate(sets))
		} else {
			paths += next.perft(depth-1, sets)
		}
	}
	return paths
}
