// Package engine is the computer: it plays, hints and reviews with its own search,
// and for the top level and for reviews prefers the host's UCI program, if there is one.
package engine

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"chessbot/bot/internal/engine/eval"
	"chessbot/bot/internal/engine/level"
	"chessbot/bot/internal/engine/review"
	"chessbot/bot/internal/engine/search"
	"chessbot/chess"
)

// An Engine is safe for concurrent use. It runs as many processes of the program as
// it has callers at once, and keeps them for the next.
type Engine struct {
	program string
	log     *slog.Logger

	mu      sync.Mutex
	idle    []*process
	tidying *time.Timer
}

// New returns an Engine that starts a UCI program on demand. The path may be empty.
func New(program string, log *slog.Logger) *Engine {
	return &Engine{program: program, log: log}
}

// suitsProgram is false for the games that a UCI program does not know, or may crash on.
func (e *Engine) suitsProgram(g *chess.Game) bool {
	const mostMen = 16
	var b eval.Board
	b.Load(g.Start())
	return e.program != "" && b.Rules().Traits().OnlyMateWins && max(b.Sides[0].Count(), b.Sides[1].Count()) <= mostMen
}

// UsesProgram reports whether Move asks the UCI program.
func (e *Engine) UsesProgram(turn level.Turn) bool {
	return turn.Level == level.Max && e.suitsProgram(turn.Game)
}

// Move returns a line that begins with a legal move. If the program fails twice, the search takes over.
func (e *Engine) Move(ctx context.Context, turn level.Turn) search.Line {
	if e.UsesProgram(turn) {
		thinking := min(turn.Time, 800*time.Millisecond)
		if line, ok := e.ask(ctx, turn.Game, fmt.Sprint("movetime ", thinking.Milliseconds())); ok {
			return line
		}
	}
	defer e.tidyWhenIdle()
	return turn.Choose(ctx, turn.NewSearcher())
}

// Hint returns a good move in a game that is not over, and the same one each time.
func (e *Engine) Hint(ctx context.Context, g *chess.Game) chess.Move {
	defer e.tidyWhenIdle()
	return search.New(2<<20).Search(ctx, g, search.Limits{Nodes: 150_000}).Lines[0].Moves[0]
}

// GoodMoves returns those that a review would not fault.
func (e *Engine) GoodMoves(ctx context.Context, g *chess.Game) (moves []chess.Move) {
	defer e.tidyWhenIdle()
	lines := search.New(2<<20).Search(ctx, g, search.Limits{Nodes: 300_000, Lines: 12}).Lines
	for _, line := range lines {
		if lines[0].Score != search.Won-1 && review.Chances(lines[0].Score)-review.Chances(line.Score) < review.Noticeable {
			moves = append(moves, line.Moves[0])
		}
	}
	return moves
}

// A review's effort is in nodes, so that it is the same every time. A game longer than
// fullEffortPlies gets less for each position.
const (
	builtInEffort, programEffort = 60_000, 56_000
	fullEffortPlies              = 100
)

// Review judges every move of a game. It fails only if the context ends.
func (e *Engine) Review(ctx context.Context, g *chess.Game) (review.Review, error) {
	share := func(effort int, brief bool) int {
		if brief {
			return effort / 16
		}
		return effort * fullEffortPlies / max(g.Plies(), fullEffortPlies)
	}
	if e.suitsProgram(g) {
		r, ok := review.Of(g, func(sofar *chess.Game, q review.Query) (search.Line, bool) {
			return e.ask(ctx, sofar, fmt.Sprint("nodes ", share(programEffort, q.Brief), searchMoves(sofar.Position(), q.Moves)))
		})
		if ok {
			r.ByProgram = true
			return r, nil
		}
	}
	defer e.tidyWhenIdle()
	searcher := search.New(8 << 20)
	r, _ := review.Of(g, func(sofar *chess.Game, q review.Query) (search.Line, bool) {
		limits := search.Limits{Nodes: share(builtInEffort, q.Brief), Moves: q.Moves}
		return searcher.Search(ctx, sofar, limits).Lines[0], ctx.Err() == nil
	})
	return r, ctx.Err()
}

// tidyWhenIdle gives the searches' tables back to the system, once none has run for a while.
func (e *Engine) tidyWhenIdle() {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.tidying != nil {
		e.tidying.Stop()
	}
	e.tidying = time.AfterFunc(20*time.Second, debug.FreeOSMemory)
}

// ask consults the program, and replaces a process that dies, hangs or talks nonsense.
func (e *Engine) ask(ctx context.Context, g *chess.Game, limit string) (search.Line, bool) {
	for try := 0; try < 2 && ctx.Err() == nil; try++ {
		p := e.take()
		line, err := p.analyse(ctx, g, limit)
		if err == nil {
			e.put(p)
			return line, true
		}
		p.stop()
		if ctx.Err() == nil {
			e.log.Warn("the UCI engine failed and will be restarted", "engine", e.program, "error", err)
		}
	}
	return search.Line{}, false
}

func (e *Engine) take() *process {
	e.mu.Lock()
	defer e.mu.Unlock()
	if len(e.idle) == 0 {
		return &process{program: e.program}
	}
	last := e.idle[len(e.idle)-1]
	e.idle = e.idle[:len(e.idle)-1]
	return last
}

func (e *Engine) put(p *process) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.idle = append(e.idle, p)
}

// Close ends the idle processes. A busy one ends with its caller's context.
func (e *Engine) Close() {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, p := range e.idle {
		p.stop()
	}
	e.idle = nil
	if e.tidying != nil {
		e.tidying.Stop()
	}
}

// Analyse returns up to three lines, the best first, in a game that is not over.
func (e *Engine) Analyse(ctx context.Context, g *chess.Game) []search.Line {
	defer e.tidyWhenIdle()
	return search.New(4<<20).Search(ctx, g, search.Limits{Nodes: 400_000, Lines: 3}).Lines
}
