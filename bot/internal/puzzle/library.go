package puzzle

import (
	"context"
	_ "embed" // The built-in sets are embedded.
	"log/slog"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"

	"chessbot/chess"
)

// The built-in sets are mined by "lab puzzles"; docs/engine.md has the commands.
var (
	//go:embed standard.csv
	standardRows string
	//go:embed capture.csv
	captureRows string

	builtIn = map[chess.Rules]func() *Set{chess.Standard: lazySet(standardRows, chess.Standard),
		chess.Capture: lazySet(captureRows, chess.Capture)}
)

func lazySet(rows string, rules chess.Rules) func() *Set {
	return sync.OnceValue(func() *Set {
		f, _ := newFile(strings.NewReader(rows)) // A test reads the built-in sets.
		s, _, _ := f.Read(context.Background(), rules)
		return s
	})
}

// A Library has the sets to draw from. The zero Library has the built-in ones.
type Library struct {
	standard atomic.Pointer[Set]
	loading  sync.WaitGroup
}

// Set returns the one for Standard or Capture.
func (l *Library) Set(rules chess.Rules) *Set {
	if loaded := l.standard.Load(); loaded != nil && rules == chess.Standard {
		return loaded
	}
	return builtIn[rules]()
}

// Load begins to read a file that is to replace the standard set. It fails if the file is not one of puzzles.
func (l *Library) Load(ctx context.Context, path string, log *slog.Logger) error {
	f, err := Open(path)
	if err != nil {
		return err
	}
	l.loading.Go(func() {
		s, bad, err := f.Read(ctx, chess.Standard)
		switch {
		case ctx.Err() != nil:
		case err != nil || s.Size() == 0:
			log.Error("the puzzle file is broken or has no good row, so the built-in puzzles stay", "path", path, "bad_rows", bad,
				"error", err)
		default:
			l.standard.Store(s)
			debug.FreeOSMemory()
			log.Info("puzzles loaded", "kept", s.Size(), "bad_rows", bad)
		}
	})
	return nil
}

// Wait returns when no file is being read.
func (l *Library) Wait() { l.loading.Wait() }
