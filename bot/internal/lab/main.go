// Lab is the engine's workshop: it plays the games that the evaluation is tuned
// on, tunes it, and plays matches between UCI programs. docs/engine.md has the recipes.
package main

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/alecthomas/kong"
)

func main() {
	var cli struct {
		Games     gamesCommand     `cmd:"" help:"Have the engine play itself, and print the quiet positions with their scores and results."`
		Tune      tuneCommand      `cmd:"" help:"Fit the evaluation's weights to such positions, and write them as Go."`
		Puzzles   puzzlesCommand   `cmd:"" help:"Mine a set of puzzles from the engine's own games."`
		Verify    verifyCommand    `cmd:"" help:"Have a UCI program check a set of puzzles."`
		Calibrate calibrateCommand `cmd:"" help:"Compare the errors of the computer's ratings with people's, and fit them."`
		Themes    themesCommand    `cmd:"" help:"Give a set of puzzles its themes again."`
		Match     matchCommand     `cmd:"" help:"Play a match between two UCI programs."`
	}
	parsed := kong.Parse(&cli)
	parsed.FatalIfErrorf(parsed.Run())
}

// onEveryCore does jobs 0 to count-1. Each core gets a worker of its own from newWorker.
func onEveryCore(count int, newWorker func() (do func(job int))) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			do := newWorker()
			for job := int(next.Add(1)) - 1; job < count; job = int(next.Add(1)) - 1 {
				do(job)
			}
		})
	}
	workers.Wait()
}
