package search

import "chessbot/chess"

// pruneMove reports whether a move is too unpromising to search, near the
// leaves and once a move has been found that does not lose outright.
func (s *Searcher) pruneMove(n *node, m chess.Move) bool {
	// Against a bare king it is the quiet moves that make progress.
	if n.ply == 0 || n.best <= -Decisive || n.board.Bare(n.board.Turn().Other()) {
		return false
	}
	if s.otherWin && s.nearsWin(&n.board, m) {
		return false
	}
	if !isQuiet(&n.board, m) {
		return n.depth <= 7 && n.picker.stage == pickLosing && !wins(&n.board, m, Score(-90*n.depth))
	}
	// Late move pruning: after so many quiet moves, the next will not do better.
	late := n.tried >= (3+n.depth*n.depth)/(2-count(n.improving))
	// Futility: far below alpha, no quiet move catches up.
	depth := max(n.depth-n.usualReduction()/1024, 0)
	futile := !n.attacked && depth <= 6 && n.static+Score(90+90*depth) <= n.alpha
	if late || futile {
		if !s.otherWin { // One of the quiet moves to come may near that win.
			n.picker.skipQuiet()
		}
		return true
	}
	return depth <= 7 && !wins(&n.board, m, Score(-25*depth*depth-10))
}
