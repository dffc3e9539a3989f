package engine

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"chessbot/chess"
)

// A Review judges a finished game.
type Review struct {
	ByUCI     bool
	Chances   []float64  // White's share of the points, from 0 to 1, at the start and after each ply
	Accuracy  [2]float64 // from 0 to 100 for each side; 100 if it never moved
	Costliest []Mistake  // at most three, the worst first
}

// A Mistake is a move with a better one.
type Mistake struct {
	Ply            int // of the position that it was played in
	Position       chess.Position
	Played, Better chess.Move
	Loss           float64 // of its side's chances
}

// A longer game gets less effort for each position, so that a review's time is bounded.
const fullEffortPlies = 120

// Review judges every move, with the UCI program where it can and else with the
// built-in search. It fails only if the context ends.
func (e *Engine) Review(ctx context.Context, g *chess.Game) (Review, error) {
	share := func(effort int) int { return effort * fullEffortPlies / max(g.Plies(), fullEffortPlies) }
	limit := uciLimit{time: time.Duration(share(60)) * time.Millisecond}
	analyses, byUCI := analyseAll(g, func(sofar *chess.Game) (analysis, bool) { return e.ask(ctx, sofar, limit) })
	if !byUCI {
		analyses, _ = analyseAll(g, func(sofar *chess.Game) (analysis, bool) {
			move, score := newSearch(ctx, share(80_000), nil).best(sofar.Position(), maxPly/2, func() Score { return 0 })
			return analysis{move, score}, ctx.Err() == nil
		})
	}
	if err := ctx.Err(); err != nil {
		return Review{}, err
	}
	review := judge(g, analyses)
	review.ByUCI = byUCI
	return review, nil
}

// analyseAll analyses each position of a game, the last one included.
func analyseAll(g *chess.Game, analyse func(*chess.Game) (analysis, bool)) (all []analysis, ok bool) {
	sofar := chess.NewGame(g.Start())
	for _, m := range g.All() {
		found, ok := analyse(sofar)
		if !ok || sofar.Play(m) != nil {
			return nil, false
		}
		all = append(all, found)
	}
	if outcome, over := sofar.Outcome(); over {
		return append(all, analysis{score: scoreOf(outcome.Result, sofar.Position().Turn(), won)}), true
	}
	found, ok := analyse(sofar)
	return append(all, found), ok
}

// chances and accuracy are the curves that Lichess publishes for its own reviews.
func chances(s Score) float64 { return 1 / (1 + math.Exp(-0.00368208*float64(s))) }

func accuracy(loss float64) float64 {
	return min(max(103.1668*math.Exp(-4.354*loss)-3.1669, 1), 100)
}

func judge(g *chess.Game, analyses []analysis) (r Review) {
	for ply, a := range analyses {
		if g.Start().Turn()^chess.Color(ply%2) == chess.Black {
			a.score = -a.score
		}
		r.Chances = append(r.Chances, chances(a.score))
	}
	var accuracies [2][]float64
	ply := 0
	for p, m := range g.All() {
		var loss float64
		if best := analyses[ply]; m != best.move {
			loss = max(chances(best.score)-chances(-analyses[ply+1].score), 0)
		}
		accuracies[p.Turn()] = append(accuracies[p.Turn()], accuracy(loss))
		const noise = 0.02
		if loss > noise {
			r.Costliest = append(r.Costliest, Mistake{ply, p, m, analyses[ply].move, loss})
		}
		ply++
	}
	slices.SortStableFunc(r.Costliest, func(a, b Mistake) int { return cmp.Compare(b.Loss, a.Loss) })
	r.Costliest = r.Costliest[:min(len(r.Costliest), 3)]
	r.Accuracy = [2]float64{overall(accuracies[chess.White]), overall(accuracies[chess.Black])}
	return r
}

// overall lies halfway between the arithmetic and the harmonic mean, so that a
// blunder is not lost among many easy moves.
func overall(accuracies []float64) float64 {
	if len(accuracies) == 0 {
		return 100
	}
	var sum, inverses float64
	for _, a := range accuracies {
		sum, inverses = sum+a, inverses+1/max(a, 10)
	}
	n := float64(len(accuracies))
	return (sum/n + n/inverses) / 2
}
