// Package engine plays and reviews games: with a search of its own at the lower
// levels, and through a UCI program at the higher ones.
package engine

import (
	"context"
	"math/rand/v2"
	"time"

	"chessbot/chess"
)

// A Level is a strength of play.
type Level int

// Levels up to MaxBuiltIn need no UCI program.
const (
	MinLevel     Level = 1
	DefaultLevel Level = 2
	MaxBuiltIn   Level = 4
	MaxLevel     Level = 8
)

// A style is how a built-in level thinks, and how it errs as people do: it
// misjudges quiet moves, and now and then moves without looking at the answer.
type style struct {
	depth, nodes int
	misjudgement Score   // at most
	carelessness float64 // share of moves
}

var styles = map[Level]style{
	1: {depth: 1, nodes: 5_000, misjudgement: 140, carelessness: 0.45},
	2: {depth: 2, nodes: 10_000, misjudgement: 70, carelessness: 0.08},
	3: {depth: 4, nodes: 30_000, misjudgement: 25},
	4: {depth: maxPly / 2, nodes: 150_000, misjudgement: 2},
}

var uciLevels = map[Level]uciLimit{
	5: {elo: 2050, time: 300 * time.Millisecond},
	6: {elo: 2300, time: 400 * time.Millisecond},
	7: {elo: 2600, time: 500 * time.Millisecond},
	8: {time: 800 * time.Millisecond},
}

// builtInMove chooses a move in a game that is not over.
func builtInMove(ctx context.Context, g *chess.Game, level Level, dice *rand.Rand) chess.Move {
	st := styles[level]
	const openingPlies, openingVariety = 8, 35
	if g.Plies() < openingPlies {
		st.misjudgement = max(st.misjudgement, openingVariety)
	}
	var past []uint64
	for p := range g.All() {
		past = append(past, p.Hash())
	}
	s := newSearch(ctx, st.nodes, past)
	if s.careless = dice.Float64() < st.carelessness; s.careless {
		st.depth = 1
	}
	m, _ := s.best(g.Position(), st.depth, func() Score { return Score(dice.IntN(int(st.misjudgement) + 1)) })
	return m
}
