package search

import (
	"slices"

	"chessbot/chess"
)

// A node is one visit to a position.
type node struct {
	*frame
	ply, depth  int
	alpha, beta Score
	// principal is set if its score is wanted exactly.
	principal   bool
	cutExpected bool
	// known is what the table has on the position.
	known entry
	// improving is set if it stands better than two plies ago.
	improving bool
	// tried counts the moves so far.
	tried int
	best  Score
	// bestMove is zero unless one has raised alpha.
	bestMove chess.Move
}

// search returns a position's score if that lies between alpha and beta, and else a bound on it.
func (s *Searcher) search(ply, depth int, alpha, beta Score, cutExpected bool) Score {
	if depth <= 0 {
		return s.quiesce(ply, alpha, beta)
	}
	n := node{frame: s.frame(ply), ply: ply, depth: depth, principal: beta-alpha > 1, cutExpected: cutExpected}
	if s.enter(n.frame, ply) {
		return 0
	}
	if s.otherWin && n.board.HasLostOtherwise() {
		return Score(ply) - Won
	}
	// No win from here can be quicker than one that is known already.
	n.alpha, n.beta = max(alpha, Score(ply)-Won), min(beta, Won-Score(ply))
	if n.alpha >= n.beta {
		return n.alpha
	}
	if n.excluded == 0 {
		n.known = s.table.probe(n.hash, ply)
	}
	// Near the fiftieth move a stored score may no longer be reachable.
	if !n.principal && int(n.known.depth) >= depth && n.known.decides(n.beta) && (s.capture || n.board.QuietPlies() < 90) {
		return Score(n.known.score)
	}
	raw := s.evaluate(n.frame, n.known)
	n.improving = n.static > s.frame(ply-2).static
	s.frame(ply + 1).killer = 0
	// Without a move from the table the search is badly ordered: a shallower one finds a move for next time.
	if n.depth >= 4 && n.known.move == 0 && (n.principal || cutExpected) && n.excluded == 0 {
		n.depth--
	}
	score, pruned := s.pruneNode(&n)
	if pruned {
		return score
	}

	s.path = append(s.path, n.hash)
	s.tryMoves(&n)
	s.path = s.path[:len(s.path)-1]
	if !s.stopped && n.excluded == 0 && (ply > 0 || len(s.taken) == 0) {
		s.table.store(n.hash, ply, n.depth, n.bestMove, n.best, raw, boundOf(n.best, alpha, n.beta))
		s.learnCorrection(&n)
	}
	return n.best
}

// enter fills in a frame, and reports whether there is nothing to search there.
func (s *Searcher) enter(f *frame, ply int) bool {
	f.line, f.hash, f.attacked = f.line[:0], f.board.Hash(), f.board.KingAttacked(f.board.Turn())
	return s.visit() || ply >= maxPly || ply > 0 && s.drawn(f)
}

// evaluate sets a frame's static score, and returns the bare evaluation for the table to keep.
func (s *Searcher) evaluate(f *frame, known entry) (raw Score) {
	switch {
	case f.attacked:
		f.static = -infinite
		return f.static
	case known.bound != none:
		raw = Score(known.static)
	default:
		raw = s.evaluator.Evaluate(&f.board)
	}
	f.static = s.fade(f, raw) + s.corrections.of(&f.board)
	return raw
}

// fade shrinks an advantage with which nothing is being done.
func (s *Searcher) fade(f *frame, score Score) Score {
	return score * Score(256-min(f.board.QuietPlies(), 100)) / 256
}

func (s *Searcher) tryMoves(n *node) {
	n.best = -infinite
	n.picker.begin(n.frame, n.known.move, false)
	for m := s.nextMove(n.ply); m != 0 && n.alpha < n.beta; m = s.nextMove(n.ply) {
		if m == n.excluded || n.ply == 0 && slices.Contains(s.taken, m) {
			continue
		}
		if s.pruneMove(n, m) {
			continue
		}
		depth := n.depth - 1 + s.extension(n, m)
		if !s.play(n.ply, m) {
			continue
		}
		score := s.scoreMove(n, depth)
		if s.stopped {
			return
		}
		n.tried++
		n.accept(m, score, s.frame(n.ply+1).line)
		n.picker.failed = append(n.picker.failed, m)
	}
	switch {
	case n.tried == 0 && n.excluded != 0:
		n.best = n.alpha
	case n.tried == 0:
		n.best = s.withoutMoves(n.frame, n.ply)
	case n.best >= n.beta:
		s.learnCutoff(n)
	}
}

// play sets up the next frame. It reports false for a move that gives the king away.
func (s *Searcher) play(ply int, m chess.Move) bool {
	f, next := s.frame(ply), s.frame(ply+1)
	f.board.PlayInto(&next.board, m)
	f.move = m
	f.follows = &s.history.continuations[manOf(&f.board, m)][m.To()]
	return !s.givesKingAway(next)
}

// scoreMove searches the move that has been played. Most moves after the first
// are worse, which a narrow window shows cheaply.
func (s *Searcher) scoreMove(n *node, depth int) Score {
	if n.tried == 0 {
		return -s.search(n.ply+1, depth, -n.beta, -n.alpha, !n.principal && !n.cutExpected)
	}
	reduced := max(depth-s.reduction(n), min(depth, 1))
	score := -s.search(n.ply+1, reduced, -n.alpha-1, -n.alpha, reduced < depth || !n.cutExpected)
	if score > n.alpha && reduced < depth {
		score = -s.search(n.ply+1, depth, -n.alpha-1, -n.alpha, !n.cutExpected)
	}
	if score > n.alpha && n.principal {
		score = -s.search(n.ply+1, depth, -n.beta, -n.alpha, false)
	}
	return score
}

func (n *node) accept(m chess.Move, score Score, continuation []chess.Move) {
	n.best = max(n.best, score)
	if score <= n.alpha {
		return
	}
	n.alpha, n.bestMove = score, m
	if n.principal {
		n.line = append(append(n.line[:0], m), continuation...)
	}
}
