package search

import (
	"math"
	"slices"

	"chessbot/bot/internal/engine/eval"
	"chessbot/chess"
)

// searchLosing is search for rules where losing wins. Nothing that prunes in ordinary chess holds there: a move is
// often a burden, and a quiet one may give everything away. But captures are compulsory, so forced lines are narrow and can be
// followed to their end. It uses only the position of each frame's board.
func (s *Searcher) searchLosing(ply, depth int, alpha, beta Score) Score {
	f := s.frame(ply)
	p := f.board.Position
	f.line, f.hash, f.picker.all = f.line[:0], p.Hash(), p.AppendMoves(f.picker.all[:0])
	moves := f.picker.all
	switch {
	case s.visit() || ply >= maxPly:
		return 0
	case len(moves) == 0:
		return Won - Score(ply)
	case ply > 0 && s.drawnLosing(f):
		return 0
	}
	forced := isCapture(p, moves[0])
	if depth <= 0 && (!forced || s.spent) {
		return eval.Losing(p)
	}
	known := s.table.probe(f.hash, ply)
	if beta-alpha == 1 && int(known.depth) >= depth && known.decides(beta) {
		return Score(known.score)
	}
	n := node{frame: f, ply: ply, depth: depth, alpha: alpha, beta: beta, principal: beta-alpha > 1, known: known, best: -infinite}
	s.path = append(s.path, f.hash)
	s.tryLosingMoves(&n, forced)
	s.path = s.path[:len(s.path)-1]
	if !s.stopped && (ply > 0 || len(s.taken) == 0) {
		s.table.store(f.hash, ply, max(depth, 0), n.bestMove, n.best, 0, boundOf(n.best, alpha, beta))
	}
	return n.best
}

func isCapture(p chess.Position, m chess.Move) bool {
	return p.At(m.To()).Role != 0 || m.From().File() != m.To().File() && p.At(m.From()).Role == chess.Pawn
}

func (s *Searcher) drawnLosing(f *frame) bool {
	return f.board.QuietPlies() >= 100 || s.repeats(f) || !f.board.CanWin(chess.White) && !f.board.CanWin(chess.Black)
}

func (s *Searcher) tryLosingMoves(n *node, forced bool) {
	next, depth, merits := s.frame(n.ply+1), n.depth-1, &s.history.losing[n.board.Turn()&1]
	if len(n.picker.all) == 1 && n.ply > 0 { // An only move costs no depth.
		depth = n.depth
	}
	n.picker.waiting = n.picker.waiting[:0]
	for _, m := range n.picker.all {
		rank := merits[m.From()][m.To()]
		if m == n.known.move {
			rank = math.MaxInt32
		}
		if n.ply > 0 || !slices.Contains(s.taken, m) {
			n.picker.waiting = append(n.picker.waiting, ranked{m, rank})
		}
	}
	for ; len(n.picker.waiting) > 0 && n.alpha < n.beta; n.tried++ {
		m := n.picker.takeBest()
		next.board.Position = n.board.Play(m)
		reduction := 0
		if !forced && n.depth >= 3 && n.tried >= 2 {
			reduction = min(n.usualReduction()/1024-count(n.principal), depth-1)
		}
		score := n.alpha + 1
		if n.tried > 0 && reduction > 0 {
			score = -s.searchLosing(n.ply+1, depth-reduction, -n.alpha-1, -n.alpha)
		}
		if n.tried > 0 && score > n.alpha {
			score = -s.searchLosing(n.ply+1, depth, -n.alpha-1, -n.alpha)
		}
		if n.tried == 0 || score > n.alpha && n.principal {
			score = -s.searchLosing(n.ply+1, depth, -n.beta, -n.alpha)
		}
		if s.stopped {
			return
		}
		n.accept(m, score, next.line)
	}
	if n.best >= n.beta && n.depth > 0 {
		merit := &merits[n.bestMove.From()][n.bestMove.To()]
		*merit = min(*merit+int32(n.depth*n.depth), math.MaxInt32/2)
	}
}
