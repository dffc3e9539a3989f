package opening

import (
	"slices"

	"chessbot/chess"
)

// A Continuation is a move of the list, with the number of named lines that go through it. Openings have
// more names the more they are played, so that number tells how usual the move is.
type Continuation struct {
	Move  chess.Move
	Lines int
}

// Continuations returns the list's moves in a position. The caller must not change them.
func Continuations(p chess.Position) []Continuation {
	if p.Rules() != chess.Standard {
		return nil
	}
	return loadList().continuations[p.Hash()]
}

func (l list) count(p chess.Position, m chess.Move) {
	known := l.continuations[p.Hash()]
	if at := slices.IndexFunc(known, func(c Continuation) bool { return c.Move == m }); at >= 0 {
		known[at].Lines++
	} else {
		l.continuations[p.Hash()] = append(known, Continuation{m, 1})
	}
}
