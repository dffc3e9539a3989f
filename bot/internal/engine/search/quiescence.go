package search

import "chessbot/chess"

// quiesce plays out the captures, so that no position is judged in mid-exchange.
func (s *Searcher) quiesce(ply int, alpha, beta Score) Score {
	f := s.frame(ply)
	if s.enter(f, ply) {
		return 0
	}
	if s.otherWin {
		if score, decided := s.otherEnding(f, ply); decided {
			return score
		}
	}
	known := s.table.probe(f.hash, ply)
	if beta-alpha == 1 && known.decides(beta) {
		return Score(known.score)
	}
	raw := s.evaluate(f, known)
	best := known.refine(f.static)
	if best >= beta {
		if known.bound == none {
			s.table.store(f.hash, ply, 0, 0, best, raw, lower)
		}
		return best
	}
	if s.spent && !f.attacked {
		return best
	}
	var bestMove chess.Move
	f.picker.begin(f, known.move, !f.attacked)
	for m := s.nextMove(ply); m != 0 && best < beta; m = s.nextMove(ply) {
		if f.attacked && best > -Decisive && isQuiet(&f.board, m) {
			break // One way out of check is enough.
		}
		const margin = 120
		if !f.attacked && f.static+margin <= alpha && !wins(&f.board, m, 1) {
			best = max(best, f.static+margin)
			continue
		}
		if !s.play(ply, m) {
			continue
		}
		score := -s.quiesce(ply+1, -beta, -max(alpha, best))
		if score > max(alpha, best) {
			bestMove = m
		}
		best = max(best, score)
	}
	if best == -infinite {
		return s.withoutMoves(f, ply)
	}
	if !s.stopped {
		s.table.store(f.hash, ply, 0, bestMove, best, raw, boundOf(best, beta-1, beta))
	}
	return best
}
