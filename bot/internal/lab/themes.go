package main

import (
	"encoding/csv"
	"fmt"
	"os"
	"strings"

	"chessbot/bot/internal/puzzle"
	"chessbot/bot/internal/puzzle/miner"
	"chessbot/chess"
)

type themesCommand struct {
	Rules chess.Rules `arg:"" help:"capture or standard."`
	File  *os.File    `arg:"" help:"A set that the puzzles command printed."`
}

// Run prints the set with the themes that today's code gives it. A puzzle that comes twice is printed once.
func (c themesCommand) Run() error {
	rows, err := csv.NewReader(c.File).ReadAll()
	if err != nil {
		return err
	}
	kept, seen := rows[:1], map[uint64]bool{}
	for _, row := range rows[1:] {
		g, solution, err := puzzle.Puzzle{Rules: c.Rules, FEN: row[1], Moves: row[2]}.Replay()
		if err != nil {
			return fmt.Errorf("%s: %w", row[0], err)
		}
		if row[4] = strings.Join(miner.Themes(g, solution), " "); !seen[g.Position().Hash()] {
			kept, seen[g.Position().Hash()] = append(kept, row), true
		}
	}
	return csv.NewWriter(os.Stdout).WriteAll(kept)
}
