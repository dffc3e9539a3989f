package search

// searchRoot begins with a narrow window around the last depth's score, in which
// a search is cheap, and widens it on the side where the score falls out.
func (s *Searcher) searchRoot(expected Line) Line {
	alpha, beta, margin := -infinite, infinite, Score(14)
	if s.depth >= 4 && len(expected.Moves) > 0 && max(expected.Score, -expected.Score) < 1000 {
		alpha, beta = expected.Score-margin, expected.Score+margin
	}
	var better Line // This is a line above the window, for a search that stops before it knows by how much.
	for ; ; margin *= 2 {
		line := s.searchWindow(alpha, beta)
		switch {
		case s.stopped && len(line.Moves) == 0:
			return better
		case s.stopped || len(line.Moves) == 0 && alpha == -infinite:
			return line
		case len(line.Moves) == 0:
			alpha, beta = max(min(line.Score, alpha)-margin, -infinite), (alpha+beta)/2+1
		case line.Score >= beta:
			better, beta = line, min(line.Score+margin, infinite)
			// A cutoff leaves no continuation, so the last depth's serves.
			if len(expected.Moves) > 0 && line.Moves[0] == expected.Moves[0] {
				better.Moves = expected.Moves
			}
		default:
			return line
		}
	}
}
