// Package opening names the openings of standard chess, from Lichess's list (CC0).
package opening

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	eco "github.com/corentings/chess/v2/opening"

	"chessbot/chess"
)

// An Opening is a named position.
type Opening struct {
	ECO, Name string
	// Ply is after how many plies a game reached it.
	Ply int
}

// LastPly is well past the longest line of the list, to allow for detours.
const LastPly = 60

// A list has the named lines by the hashes of their positions.
type list struct {
	names         map[uint64]Opening
	continuations map[uint64][]Continuation
}

// loadList takes a tenth of a second, so it waits for the first standard game.
var loadList = sync.OnceValue(func() list {
	lines := eco.NewBookECO().Possible(nil)
	// They come in no order. Where two end in one position, the first here names it.
	slices.SortFunc(lines, func(a, b *eco.Opening) int {
		return cmp.Or(cmp.Compare(len(a.PGN()), len(b.PGN())), cmp.Compare(a.PGN(), b.PGN()))
	})
	all := list{make(map[uint64]Opening, len(lines)), map[uint64][]Continuation{}}
	for _, line := range slices.Backward(lines) {
		if p, legal := all.replay(line.PGN()); legal {
			// Cloned, so that the list's text can be freed.
			all.names[p.Hash()] = Opening{ECO: strings.Clone(line.Code()), Name: strings.Clone(line.Title())}
		}
	}
	return all
})

// replay counts a line's moves, and returns its last position.
func (l list) replay(line string) (p chess.Position, legal bool) {
	p = chess.Standard.Start(0)
	var room [256]chess.Move
	for uci := range strings.FieldsSeq(line) {
		from, _ := chess.ParseSquare(uci[:2])
		moves := p.AppendMoves(room[:0])
		at := slices.IndexFunc(moves, func(m chess.Move) bool { return m.From() == from && p.UCI(m) == uci })
		if at < 0 {
			return p, false
		}
		l.count(p, moves[at])
		p = p.Play(moves[at])
	}
	return p, true
}

// All returns the named positions that a game has passed through, by whatever order
// of moves. Only a standard game from the usual start has any.
func All(g *chess.Game) (reached []Opening) {
	if g.Start() != chess.Standard.Start(0) {
		return nil
	}
	ply := 0
	for p, m := range g.All() {
		ply++
		if ply > LastPly {
			break
		}
		if o, named := loadList().names[p.Play(m).Hash()]; named {
			o.Ply = ply
			reached = append(reached, o)
		}
	}
	return reached
}

// Last returns the last of All.
func Last(g *chess.Game) (o Opening, named bool) {
	reached := All(g)
	if len(reached) == 0 {
		return o, false
	}
	return reached[len(reached)-1], true
}
