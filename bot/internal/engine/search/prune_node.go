package search

// pruneNode tries to settle a position without trying its moves.
func (s *Searcher) pruneNode(n *node) (score Score, pruned bool) {
	if n.principal || n.attacked || n.excluded != 0 || max(n.beta, -n.beta) >= Decisive {
		return 0, false
	}
	guess := n.known.refine(n.static)
	// Reverse futility: far above beta, a shallow search will not come down.
	if n.depth <= 8 && guess-Score(65*(n.depth-count(n.improving))+10) >= n.beta && !n.board.Bare(n.board.Turn().Other()) {
		return (guess + n.beta) / 2, true
	}
	// Razoring: far below alpha, only a capture can help.
	if n.depth <= 3 && guess+Score(230*n.depth) < n.alpha && !n.board.Bare(n.board.Turn().Other()) {
		score = s.quiesce(n.ply, n.alpha, n.beta)
		return score, score <= n.alpha
	}
	return s.tryPassing(n, guess)
}

// tryPassing is null move pruning: a side that stays above beta without moving
// will do so with a move. That fails in zugzwang, which a side without officers is prone to.
func (s *Searcher) tryPassing(n *node, guess Score) (score Score, pruned bool) {
	us := n.board.Turn()
	if n.depth < 3 || guess < n.beta || s.frame(n.ply-1).move == 0 || n.board.Officers(us) == 0 || n.board.Bare(us.Other()) {
		return 0, false
	}
	next := s.frame(n.ply + 1)
	next.board = n.board
	next.board.Position = n.board.Pass()
	n.move = 0
	n.follows = &s.history.none

	reduction := 4 + n.depth/4 + min(int(guess-n.beta)/180, 3)
	s.path = append(s.path, n.hash)
	score = -s.search(n.ply+1, n.depth-reduction, -n.beta, 1-n.beta, !n.cutExpected)
	s.path = s.path[:len(s.path)-1]
	return min(score, Decisive-1), score >= n.beta
}
