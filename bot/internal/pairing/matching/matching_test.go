package matching

import (
	"math/rand/v2"
	"testing"
)

// heaviest is brute force: the best total among the vertices from one on that are not used.
func heaviest(weights [][]int, from int, used uint) int {
	if from == len(weights) {
		return 0
	}
	best := heaviest(weights, from+1, used)
	for other := from + 1; other < len(weights) && used>>from&1 == 0; other++ {
		if weights[from][other] > 0 && used>>other&1 == 0 {
			best = max(best, weights[from][other]+heaviest(weights, from+1, used|1<<other))
		}
	}
	return best
}

func TestAgainstBruteForce(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	for round := range 4000 {
		// The shift puts the weights across the border of two words.
		size, shift, spread, density := 1+dice.IntN(11), dice.IntN(130), 1+dice.IntN(30), dice.Float64()
		g, weights := NewGraph(size, shift+7), make([][]int, size)
		for a := range size {
			weights[a] = make([]int, size)
			for b := a + 1; b < size; b++ {
				if dice.Float64() < density {
					weights[a][b] = 20 + dice.IntN(spread)
					w := g.Join(a, b)
					w.Add(-9, shift)
					w.Add(weights[a][b]+9, shift)
				}
			}
		}
		total, mates := 0, g.Solve()
		for a, b := range mates {
			if b != Unmatched && (mates[b] != a || weights[min(a, b)][max(a, b)] == 0) {
				t.Fatalf("round %d: %v is no matching of %v", round, mates, weights)
			}
			if b > a {
				total += weights[a][b]
			}
		}
		if want := heaviest(weights, 0, 0); total != want {
			t.Fatalf("round %d: got %d, want %d, from %v", round, total, want, weights)
		}
	}
}
