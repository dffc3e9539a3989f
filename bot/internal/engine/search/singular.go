package search

import "chessbot/chess"

// extension is singular extension: the table's move is searched a ply deeper if
// a shallow search of all the others falls well short of it.
func (s *Searcher) extension(n *node, m chess.Move) int {
	stored := Score(n.known.score)
	if m != n.known.move || n.ply == 0 || n.ply >= 2*s.depth || n.depth < 6 ||
		int(n.known.depth) < n.depth-3 || n.known.bound&lower == 0 || max(stored, -stored) >= Decisive {
		return 0
	}
	bar := stored - Score(n.depth)
	// The search of the others uses this position's frame, and puts it on the path again.
	n.excluded, s.path = m, s.path[:len(s.path)-1]
	others := s.search(n.ply, (n.depth-1)/2, bar-1, bar, n.cutExpected)
	n.excluded, s.path = 0, append(s.path, n.hash)
	n.picker.begin(n.frame, m, false)
	n.picker.stage = rankNoisy

	switch {
	case others < bar:
		return 1
	case stored >= n.beta:
		return -1 // Several moves refute this position, so it needs less care.
	}
	return 0
}
