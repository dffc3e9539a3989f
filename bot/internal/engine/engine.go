package engine

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"sync"
	"time"

	"chessbot/chess"
)

// An Engine is safe for concurrent use. It runs as many UCI processes as it has
// callers at once, and keeps them for the next.
type Engine struct {
	program string
	log     *slog.Logger

	mu   sync.Mutex
	idle []*uci
}

// New returns an Engine that starts a UCI program on demand. The path may be empty.
func New(program string, log *slog.Logger) *Engine {
	return &Engine{program: program, log: log}
}

// HasProgram reports whether there is a UCI program for the higher levels.
func (e *Engine) HasProgram() bool { return e.program != "" }

// Move returns a legal move in a game that is not over, thinking for no longer than
// the budget. If the UCI program fails twice, the strongest built-in level moves in its place.
func (e *Engine) Move(ctx context.Context, g *chess.Game, level Level, budget time.Duration, dice *rand.Rand) chess.Move {
	if level > MaxBuiltIn {
		limit := uciLevels[level]
		limit.time = min(limit.time, budget)
		if found, ok := e.ask(ctx, g, limit); ok {
			return found.move
		}
	}
	ctx, cancel := context.WithTimeout(ctx, budget)
	defer cancel()
	return builtInMove(ctx, g, min(level, MaxBuiltIn), dice)
}

// ask consults the UCI program, and replaces a process that dies, hangs or talks nonsense.
func (e *Engine) ask(ctx context.Context, g *chess.Game, limit uciLimit) (analysis, bool) {
	if !e.HasProgram() || g.Start().Rules() == chess.Capture {
		return analysis{}, false
	}
	for try := 0; try < 2 && ctx.Err() == nil; try++ {
		process := e.take()
		found, err := process.analyse(ctx, g, limit)
		if err == nil {
			e.put(process)
			return found, true
		}
		process.stop()
		if ctx.Err() == nil {
			e.log.Warn("the UCI engine failed and will be restarted", "engine", e.program, "error", err)
		}
	}
	return analysis{}, false
}

func (e *Engine) take() *uci {
	e.mu.Lock()
	defer e.mu.Unlock()
	if len(e.idle) == 0 {
		return &uci{program: e.program}
	}
	last := e.idle[len(e.idle)-1]
	e.idle = e.idle[:len(e.idle)-1]
	return last
}

func (e *Engine) put(process *uci) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.idle = append(e.idle, process)
}

// Close ends the idle UCI processes. A busy one ends with its caller's context.
func (e *Engine) Close() {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, process := range e.idle {
		process.stop()
	}
	e.idle = nil
}
