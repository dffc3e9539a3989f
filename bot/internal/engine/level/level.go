// Package level makes eight opponents of one search. The weak ones err as people
// do: they misjudge quiet moves, and now and then move without looking at the answer.
package level

import (
	"cmp"
	"context"
	"math/rand/v2"
	"time"

	"chessbot/bot/internal/engine/eval"
	"chessbot/bot/internal/engine/search"
	"chessbot/chess"
)

// A Level is a strength of play.
type Level int

// The levels.
const (
	Min     Level = 1
	Default Level = 2
	Max     Level = 8
)

// A style is how a level thinks. Nodes limit it, so it is as strong on any machine.
type style struct {
	depth, nodes int
	misjudgement search.Score // at most
	carelessness float64      // share of moves
	finishing    int          // nodes against a bare king, where it makes no errors
}

var styles = [Max + 1]style{
	1: {depth: 1, nodes: 5_000, misjudgement: 260, carelessness: 0.45},
	2: {depth: 1, nodes: 10_000, misjudgement: 70, carelessness: 0.08, finishing: 60_000},
	3: {depth: 5, nodes: 30_000, misjudgement: 18, finishing: 60_000},
	4: {nodes: 8_000, finishing: 100_000},
	5: {nodes: 24_000, finishing: 800_000},
	6: {nodes: 70_000, finishing: 800_000},
	7: {nodes: 220_000, finishing: 800_000},
	8: {nodes: 1_000_000},
}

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

// A Turn is a move to be chosen.
type Turn struct {
	Game  *chess.Game // not over
	Level Level
	Vary  bool          // the game began from a usual start, so its opening may vary
	Time  time.Duration // at most; Longest if zero
	Dice  *rand.Rand
}

// NewSearcher returns a searcher with a table that suits the turn.
func (t Turn) NewSearcher() *search.Searcher {
	const bytesPerNode, most = 16, 8 << 20
	return search.New(min(bytesPerNode*t.style().nodes, most))
}

func (t Turn) style() style {
	st := styles[t.Level]
	var b eval.Board
	b.Load(t.Game.Position())
	if st.finishing > 0 && b.Bare(b.Turn().Other()) {
		return style{nodes: st.finishing}
	}
	return st
}

// Choose returns the level's move, with what it thinks of the position after it.
func (t Turn) Choose(ctx context.Context, s *search.Searcher) search.Line {
	st := t.style()
	if t.Dice.Float64() < st.carelessness {
		return t.misjudge(atAGlance(t.Game.Position()), st.misjudgement)
	}
	limits := search.Limits{Depth: st.depth, Nodes: st.nodes, Time: min(cmp.Or(t.Time, Longest), Longest)}
	switch {
	case st.misjudgement > 0:
		limits.Lines = len(t.Game.Position().AppendMoves(nil))
	case t.Vary && t.Game.Plies() < openingPlies:
		limits.Lines, st.misjudgement = openingLines, openingVariety
	}
	return t.misjudge(s.Search(ctx, t.Game, limits).Lines, st.misjudgement)
}

// misjudge returns the line that looks best when each is overrated by chance. No whim prefers a slower win.
func (t Turn) misjudge(lines []search.Line, most search.Score) (best search.Line) {
	looks := -2 * search.Won
	for _, line := range lines {
		score := line.Score
		if max(score, -score) < search.Decisive {
			score += search.Score(t.Dice.IntN(int(most) + 1))
		}
		if score > looks {
			best, looks = line, score
		}
	}
	return best
}

// atAGlance scores each move by the position that it leaves, whatever can be taken there.
func atAGlance(p chess.Position) (lines []search.Line) {
	var before, after eval.Board
	before.Load(p)
	evaluator := new(eval.Evaluator)
	for _, m := range p.AppendMoves(nil) {
		before.PlayInto(&after, m)
		outcome, over := chess.NewGame(after.Position).Outcome()
		score := search.Worth(outcome.Result, p.Turn(), search.Won-1)
		if !over {
			score = -evaluator.Evaluate(&after)
		}
		lines = append(lines, search.Line{Moves: []chess.Move{m}, Score: score})
	}
	return lines
}
