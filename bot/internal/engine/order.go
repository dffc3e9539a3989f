package engine

import "chessbot/chess"

// Ranks above this one belong to moves that are searched at full depth.
const urgent = 1 << 24

// orderedMoves hands out moves best first. It selects rather than sorts,
// because most nodes end after a move or two.
type orderedMoves struct {
	moves []chess.Move
	ranks []int32
}

func (s *search) order(p *chess.Position, moves []chess.Move, ranks []int32, hint, killer chess.Move) orderedMoves {
	for _, m := range moves {
		rank := min(s.history[m.From()][m.To()], urgent-2)
		switch victim := p.At(m.To()); {
		case m == hint:
			rank = 2 * urgent
		case victim.Role != 0 && victim.Color != p.Turn():
			rank = urgent + 8*int32(material[victim.Role]) - int32(p.At(m.From()).Role)
		case m.Promotion() == chess.Queen:
			rank = urgent + int32(material[chess.Queen])
		case m == killer:
			rank = urgent - 1
		}
		ranks = append(ranks, rank)
	}
	return orderedMoves{moves, ranks}
}

func (o *orderedMoves) next() (m chess.Move, quiet bool) {
	best, last := 0, len(o.moves)-1
	for i, rank := range o.ranks {
		if rank > o.ranks[best] {
			best = i
		}
	}
	m, quiet = o.moves[best], o.ranks[best] < urgent
	o.moves[best], o.ranks[best] = o.moves[last], o.ranks[last]
	o.moves, o.ranks = o.moves[:last], o.ranks[:last]
	return m, quiet
}
