package miner

import (
	"context"
	"math"
	"slices"

	"chessbot/bot/internal/engine/search"
	"chessbot/bot/internal/engine/tactic"
	"chessbot/chess"
)

// traits are what makes a puzzle hard for people. Each has its weight.
func (m *Miner) traits(ctx context.Context, l line, themes []string) []float64 {
	is := func(holds bool) float64 {
		if holds {
			return 1
		}
		return 0
	}
	// Under Capture, taking the king follows what would be the mate.
	if l[0].before.Rules().Traits().KingIsTaken && l.mates() && len(l) > 1 {
		l = l[:len(l)-1]
	}
	var quiet, unseen, tempting float64
	for _, s := range l {
		quiet += is(s.quiet())
		m.searcher.Clear()
		for _, depth := range []int{1, 3, 6} {
			best := m.searcher.Search(ctx, chess.NewGame(s.before.Position), search.Limits{Depth: depth}).Lines[0]
			unseen += is(best.Moves[0] != s.move && !s.wins())
		}
	}
	first := l[0]
	moves := first.before.AppendMoves(nil)
	for _, move := range moves {
		tempting += is(!lineOf(first.before.Position, []chess.Move{move})[0].quiet())
	}
	familiar := !l.mates() && (slices.Contains(themes, string(tactic.Fork)) || slices.Contains(themes, string(tactic.Skewer)))
	return []float64{
		1, math.Log(float64(len(l))), is(l.mates()), is(l.sacrifices()), is(familiar),
		is(first.checks()), is(first.captures()), math.Sqrt(quiet), math.Sqrt(unseen), math.Sqrt(tempting), math.Log(float64(len(moves))),
	}
}

// weights are a least-squares fit to the ratings of Lichess's puzzles.
var weights = []float64{567, 355, -178, -48, -126, -191, -31, 184, 293, 223, 59}

func estimate(traits []float64) int {
	rating := 0.0
	for i, trait := range traits {
		rating += weights[i] * trait
	}
	return int(min(max(rating, 400), 2900))
}
