package review

import (
	"math"

	"chessbot/bot/internal/engine/search"
	"chessbot/chess"
)

// accuracy is Lichess's, from White's scores. It lies halfway between the harmonic mean of
// the moves' accuracies, in which no blunder is lost, and a mean that weighs sharp stretches more.
func accuracy(start chess.Position, scores []search.Score) [2]float64 {
	const clamp, usualStart = 1000, 15
	percents := make([]float64, len(scores))
	for ply, score := range scores {
		percents[ply] = 100 * Chances(min(max(score, -clamp), clamp))
	}
	if start == chess.Standard.Start(0) {
		percents[0] = 100 * Chances(usualStart)
	}

	plies := len(scores) - 1
	window := min(max(plies/10, 2), 8)
	var moves, inverses, weighted, weights [2]float64
	for ply := range plies {
		side := (int(start.Turn()) + ply) % 2
		loss := float64(1-2*side) * (percents[ply] - percents[ply+1])
		a := min(max(103.1668*math.Exp(-0.04354415*loss)-2.1669, 0), 100)
		weight := min(max(deviation(percents[max(ply+2-window, 0):][:window]), 0.5), 12)
		moves[side]++
		inverses[side] += 1 / max(a, 1)
		weighted[side] += weight * a
		weights[side] += weight
	}
	result := [2]float64{100, 100}
	for side := range result {
		if moves[side] > 0 {
			result[side] = (weighted[side]/weights[side] + moves[side]/inverses[side]) / 2
		}
	}
	return result
}

func deviation(values []float64) float64 {
	var sum, squares float64
	for _, v := range values {
		sum, squares = sum+v, squares+v*v
	}
	n := float64(len(values))
	return math.Sqrt(max(squares/n-sum*sum/n/n, 0))
}
