package main

import (
	"encoding/csv"
	"fmt"
	"os"
	"slices"
	"sync/atomic"

	"chessbot/bot/internal/engine/eval"
	"chessbot/bot/internal/engine/review"
	"chessbot/bot/internal/engine/search"
	"chessbot/bot/internal/puzzle"
	"chessbot/chess"
)

type verifyCommand struct {
	Rules  chess.Rules `arg:"" help:"capture or standard."`
	File   *os.File    `arg:"" help:"A set that the puzzles command printed."`
	Engine string      `arg:"" help:"The command line of a UCI program."`
	Nodes  int         `default:"200000" help:"For each of the solver's moves."`
}

// Run prints the puzzles that the program doubts, and the share of the others.
func (c verifyCommand) Run() error {
	rows, err := csv.NewReader(c.File).ReadAll()
	if err != nil {
		return err
	}
	var sound atomic.Int64
	rows = rows[1:]
	onEveryCore(len(rows), func() func(int) {
		judge := launch(c.Engine, c.Rules)
		return func(i int) {
			if c.isSound(judge, puzzle.Puzzle{Rules: c.Rules, FEN: rows[i][1], Moves: rows[i][2]}) {
				sound.Add(1)
			} else {
				fmt.Println("doubtful:", rows[i][0])
			}
		}
	})
	fmt.Printf("%d of %d are sound\n", sound.Load(), len(rows))
	return nil
}

// isSound holds each of the solver's moves to Lichess's margins.
func (c verifyCommand) isSound(judge *player, p puzzle.Puzzle) bool {
	const margin, besideAMate = 0.35, 0.80
	g, solution, err := p.Replay()
	must(err)
	for ply, m := range solution {
		position := g.Position()
		must(g.Play(m))
		if ply%2 == 1 {
			continue
		}
		wins := len(slices.DeleteFunc(position.AppendMoves(nil), func(m chess.Move) bool { return !eval.WinsAtOnce(position, m) }))
		judge.scores = map[int]search.Score{}
		best := judge.ask(fmt.Sprintf("setoption name MultiPV value %d\nposition fen %s\ngo nodes %d", max(wins, 1)+1, position.FEN(), c.Nodes), "bestmove")[1]
		second, exists := judge.scores[max(wins, 1)+1]
		switch {
		case !exists:
		case wins > 0 && review.Chances(second) > besideAMate:
			return false
		case wins == 0 && (best != position.UCI(m) || review.Chances(judge.scores[1])-review.Chances(second) <= margin):
			return false
		}
	}
	return true
}
