package level

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"time"

	"chessbot/bot/internal/engine/eval"
	"chessbot/bot/internal/engine/search"
	"chessbot/chess"
)

// TwoPawns is the score of a side that is two pawns up, and no better otherwise.
const TwoPawns search.Score = 200

// Longest is the most time that any level takes over a move, however slow the machine.
const Longest = 1300 * time.Millisecond

// In the opening any of the best few moves will do that is about as good as the best.
const (
	openingPlies   = 8
	openingLines   = 4
	openingVariety = 20
)

// A Turn is a move to be chosen, in a game that is not over.
type Turn struct {
	Game  *chess.Game
	Level Level
	// Vary is set if the game began from a usual start, so that its opening may vary.
	Vary bool
	// Time is the most that the move may take. Zero is Longest.
	Time time.Duration
	Dice *rand.Rand
	// Curve is for trying another than the Fitted one, which the zero Curve stands for.
	Curve Curve
}

// NewSearcher returns a searcher with a table that suits the turn.
func (t Turn) NewSearcher() *search.Searcher {
	const bytesPerNode, most = 16, 8 << 20
	return search.New(min(bytesPerNode*t.style().nodes, most))
}

func (t Turn) style() style {
	st, numbered := numberedStyles[t.Level]
	if !numbered {
		st = cmp.Or(t.Curve, Fitted).styleOf(t.Level.resolved())
	}
	var b eval.Board
	b.Load(t.Game.Position())
	if b.Rules().Traits().LosingWins { // A glance would take the usual values of the pieces for granted.
		st.haste, st.finishing = 0, 0
	}
	if st.finishing > 0 && b.Bare(b.Turn().Other()) {
		return style{nodes: st.finishing}
	}
	return st
}

// Choose returns the level's move, with what it thinks of the position after it.
func (t Turn) Choose(ctx context.Context, s *search.Searcher) search.Line {
	st, p := t.style(), t.Game.Position()
	if t.Vary && t.Game.Plies() < st.bookPlies {
		if m, found := fromBook(p, t.Dice); found {
			return search.Line{Moves: []chess.Move{m}}
		}
	}
	if t.Dice.Float64() < math.Pow(st.haste, alarm(t.Game)) {
		return t.misjudge(atAGlance(t.Game), st.misjudgement)
	}
	limits := search.Limits{Depth: st.depth, Nodes: st.nodes, Time: min(cmp.Or(t.Time, Longest), Longest)}
	switch {
	case st.misjudgement > 0:
		limits.Lines = len(p.AppendMoves(nil))
	case t.Vary && t.Game.Plies() < openingPlies && (st.bookPlies == 0 || p.Rules() != chess.Standard):
		limits.Lines, st.misjudgement = openingLines, openingVariety
	}
	return t.misjudge(s.Search(ctx, t.Game, limits).Lines, st.misjudgement)
}

// misjudge returns the line that looks best when each is overrated by chance, a natural move by more than an
// odd one. No error prefers a slower win.
func (t Turn) misjudge(lines []search.Line, most search.Score) (best search.Line) {
	var b eval.Board
	b.Load(t.Game.Position())
	looks := -2 * search.Won
	for _, line := range lines {
		score := line.Score
		if max(score, -score) < search.Decisive {
			score += search.Score(t.Dice.Float64() * appeal(&b, line.Moves[0]) * float64(most))
		}
		if score > looks {
			best, looks = line, score
		}
	}
	return best
}
