package search

import "math"

// reductions grows with the logarithms of the depth and of the moves tried, in 1024ths of a ply.
var reductions = func() (table [64][64]int32) {
	for depth := 1; depth < 64; depth++ {
		for tried := 1; tried < 64; tried++ {
			table[depth][tried] = int32(1024 * (0.8 + math.Log(float64(depth))*math.Log(float64(tried))/2.4))
		}
	}
	return table
}()

func (n *node) usualReduction() int { return int(reductions[min(n.depth, 63)][min(n.tried+1, 63)]) }

// reduction is late move reduction: by how many plies the move that has been
// played is searched less deeply at first, for coming late in the order.
func (s *Searcher) reduction(n *node) int {
	if n.depth < 3 || n.tried < 1+count(n.principal)+count(n.ply == 0) || n.picker.stage < pickQuiet {
		return 0
	}
	next := &s.frame(n.ply + 1).board
	plies := count(n.cutExpected) - count(n.principal) - count(next.KingAttacked(next.Turn())) - count(n.move == n.killer)
	plies += count(!n.improving && !n.attacked)
	fraction := n.usualReduction()
	if isQuiet(&n.board, n.move) {
		fraction -= s.quietHistory(n.ply, n.move) / 8
	} else {
		plies--
	}
	return max(plies+fraction/1024, 0)
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
