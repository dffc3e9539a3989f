// Package search finds the best moves of a position, in any of the rule sets. It
// is a principal variation search; each heuristic has a file of its own.
//
// Under Capture it leaves out the moves that give the king away, as the other
// rule sets do, and a side that has no others has lost.
package search

import (
	"cmp"
	"context"
	"slices"
	"time"

	"chessbot/bot/internal/engine/eval"
	"chessbot/chess"
)

// A Score is in hundredths of a pawn, for the side to move.
type Score = eval.Score

const (
	maxPly = 120

	// Won is the score of a game that is won, less the plies that it takes.
	Won Score = 30_000
	// Decisive is the least score that means a forced win.
	Decisive = Won - 2*maxPly

	infinite = Won + 1
)

// Limits end a search. Zero is no limit; with none, only the context ends it.
// Without a Time, the same search always gives the same result.
type Limits struct {
	Depth, Nodes int
	Time         time.Duration
	// Enough is the time after which no deeper search is begun.
	Enough time.Duration
	// Lines is how many of the best moves are wanted. Zero means one.
	Lines int
	// Moves, unless empty, are the only ones that a line may begin with. They must be legal.
	Moves []chess.Move
	// Progress is told of the lines each time that a depth is finished.
	Progress func(Result)
}

// A Line is a move with its best continuation.
type Line struct {
	Moves []chess.Move
	Score Score
}

// A Result has the best lines, best first. It has none if there is no legal move.
type Result struct {
	Lines        []Line
	Depth, Nodes int
}

// A Searcher keeps what one search has learnt for the next. It serves one goroutine.
type Searcher struct {
	evaluator   eval.Evaluator
	table       table
	history     history
	corrections corrections

	stack [stackBase + maxPly + 1]frame
	// path holds hashes of the game's positions, and then of the line being searched.
	path []uint64
	// played is how many of the path's hashes are the game's.
	played int
	// taken holds the root's moves that already head a line, or are left out.
	taken []chess.Move
	// leftOut is how many of the taken moves the limits leave out.
	leftOut int

	ctx      context.Context
	traits   *chess.Traits
	capture  bool // The king is taken, and not mated.
	otherWin bool // A game can be won in a way that does not aim at the king.
	// depth is that of the current iteration.
	depth    int
	nodes    int
	maxNodes int
	deadline time.Time
	spent    bool // A limit is reached.
	stopped  bool
}

// stackBase frames stand before the root's, so that a heuristic can always look back.
const stackBase = 4

// A frame is a position of the line being searched.
type frame struct {
	board eval.Board
	hash  uint64
	// attacked is set if the king of the side to move is.
	attacked bool
	// static is its evaluation, or -infinite if attacked.
	static Score
	// move is the one being tried, or zero for a pass.
	move   chess.Move
	line   []chess.Move
	picker picker
	killer chess.Move
	// follows is the continuation history of move.
	follows  *moveScores
	excluded chess.Move
}

// New returns a Searcher whose table takes at most so many bytes. The rest of it takes 2 MB.
func New(tableBytes int) *Searcher { return &Searcher{table: newTable(tableBytes)} }

// Clear forgets all earlier searches.
func (s *Searcher) Clear() {
	clear(s.table.buckets)
	*s = Searcher{table: table{buckets: s.table.buckets}}
}

func (s *Searcher) frame(ply int) *frame { return &s.stack[stackBase+ply] }

// Search deepens until a limit is reached. It always finishes the first depth.
func (s *Searcher) Search(ctx context.Context, g *chess.Game, limits Limits) Result {
	began := time.Now()
	s.prepare(ctx, g, limits)
	result := Result{Lines: s.forcedLines(limits)}
	if len(result.Lines) > 0 || len(g.Position().AppendMoves(nil)) == 0 {
		result.Depth = 1
		limits.report(result)
		return result
	}
	for s.depth = 1; s.depth <= min(cmp.Or(limits.Depth, maxPly), maxPly-20) && !s.spent; s.depth++ {
		result = s.deepen(result, max(limits.Lines, 1))
		limits.report(result)
		if limits.Enough > 0 && time.Since(began) >= limits.Enough || limits.Depth == 0 && s.solved(result) {
			break
		}
	}
	return result
}

func (l Limits) report(r Result) {
	if l.Progress != nil && len(r.Lines) > 0 {
		l.Progress(r)
	}
}

// solved reports whether every line ends the game, so much sooner than the search's depth that no quicker win is left to find.
func (s *Searcher) solved(r Result) bool {
	return !slices.ContainsFunc(r.Lines, func(l Line) bool { return 2*int(Won-max(l.Score, -l.Score))+6 > s.depth })
}

func (s *Searcher) prepare(ctx context.Context, g *chess.Game, limits Limits) {
	s.ctx, s.traits = ctx, g.Start().Rules().Traits()
	s.capture, s.otherWin = s.traits.KingIsTaken, !s.traits.AimsAtTheKing()
	s.nodes, s.maxNodes, s.stopped, s.deadline = 0, limits.Nodes, false, time.Time{}
	s.spent = false
	if limits.Time > 0 {
		s.deadline = time.Now().Add(limits.Time)
	}
	s.table.age++
	s.path = s.path[:0]
	for p := range g.All() {
		s.path = append(s.path, p.Hash())
	}
	s.played = len(s.path)
	for i := range stackBase {
		s.stack[i].static = -infinite
		s.stack[i].follows = &s.history.none
	}
	s.frame(0).board.Load(g.Position())
	s.taken = s.taken[:0]
	if len(limits.Moves) > 0 {
		s.taken = slices.DeleteFunc(g.Position().AppendMoves(s.taken), func(m chess.Move) bool { return slices.Contains(limits.Moves, m) })
	}
	s.leftOut = len(s.taken)
}

// deepen searches the root once for each line. A search that is cut short
// leaves the earlier result, unless it is after one line and has found a better one.
func (s *Searcher) deepen(earlier Result, wanted int) Result {
	var lines []Line
	s.taken = s.taken[:s.leftOut]
	for len(lines) < wanted && !s.stopped {
		var expected Line
		if len(lines) < len(earlier.Lines) {
			expected = earlier.Lines[len(lines)]
		}
		line := s.searchRoot(expected)
		if len(line.Moves) == 0 {
			break
		}
		lines, s.taken = append(lines, line), append(s.taken, line.Moves[0])
	}
	if s.stopped && (wanted > 1 || len(lines) == 0) {
		return Result{earlier.Lines, earlier.Depth, s.nodes}
	}
	slices.SortStableFunc(lines, func(a, b Line) int { return cmp.Compare(b.Score, a.Score) })
	return Result{lines, s.depth, s.nodes}
}

// searchWindow returns a line without moves if none is better than alpha.
func (s *Searcher) searchWindow(alpha, beta Score) Line {
	if s.traits.LosingWins {
		score := s.searchLosing(0, s.depth, alpha, beta)
		return Line{slices.Clone(s.frame(0).line), score}
	}
	score := s.search(0, s.depth, alpha, beta, false)
	return Line{slices.Clone(s.frame(0).line), score}
}

// visit counts a node, and reports whether the search has to stop. The first depth is always finished, so
// that every move has a score. Past the limits it is finished in haste, without playing out captures.
func (s *Searcher) visit() bool {
	s.nodes++
	switch {
	case s.maxNodes > 0 && s.nodes >= s.maxNodes:
		s.spent = true
	case s.nodes%512 == 0:
		s.spent = s.spent || s.ctx.Err() != nil || !s.deadline.IsZero() && time.Now().After(s.deadline)
	}
	s.stopped = s.spent && s.depth > 1
	return s.stopped
}

// MateIn returns in how many of its own moves the winning side mates, by a decisive score of either sign.
func MateIn(s Score) int { return int(Won-max(s, -s)+1) / 2 }

// rootMoves returns the legal moves that the limits allow.
func (s *Searcher) rootMoves() []chess.Move {
	return slices.DeleteFunc(s.frame(0).board.AppendMoves(nil), func(m chess.Move) bool {
		return slices.Contains(s.taken[:s.leftOut], m)
	})
}
