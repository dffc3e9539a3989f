package main

import (
	"encoding/csv"
	"fmt"
	"log"
	"os"
	"slices"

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
	Margin float64     `default:"0.35" help:"By how much each must beat the next best, in chances. The default is Lichess's."`
}

// Run prints the set without the puzzles that the program doubts, and logs how many are left.
func (c verifyCommand) Run() error {
	rows, err := csv.NewReader(c.File).ReadAll()
	if err != nil {
		return err
	}
	puzzles := rows[1:]
	onEveryCore(len(puzzles), func() func(int) {
		judge := launch(c.Engine, c.Rules)
		return func(i int) {
			p := puzzle.Puzzle{Rules: c.Rules, FEN: puzzles[i][1], Moves: puzzles[i][2]}
			if !c.isSound(judge, p) {
				puzzles[i] = nil
			}
		}
	})
	rows = slices.DeleteFunc(rows, func(row []string) bool { return row == nil })
	log.Printf("%d of %d are sound", len(rows)-1, len(puzzles))
	return csv.NewWriter(os.Stdout).WriteAll(rows)
}

// isSound holds each of the solver's moves to the margins.
func (c verifyCommand) isSound(judge *player, p puzzle.Puzzle) bool {
	const besideAMate = 0.80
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
		best := judge.ask(fmt.Sprintf("setoption name MultiPV value %d\nposition fen %s\ngo nodes %d", max(wins, 1)+1,
			position.FEN(), c.Nodes), "bestmove")[1]
		second, exists := judge.scores[max(wins, 1)+1]
		switch {
		case !exists:
		case wins > 0 && review.Chances(second) > besideAMate:
			return false
		case wins == 0 && (best != position.UCI(m) || review.Chances(judge.scores[1])-review.Chances(second) <= c.Margin):
			return false
		}
	}
	return true
}
