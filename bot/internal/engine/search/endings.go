package search

import (
	"slices"

	"chessbot/chess"
)

// forcedLines settles a root under Capture that needs no search: the enemy king
// can be taken, or every move gives the own one away.
func (s *Searcher) forcedLines(limits Limits) (lines []Line) {
	if !s.capture {
		return nil
	}
	root, next := s.frame(0), s.frame(1)
	var doomed []Line
	moves := s.rootMoves()
	for _, m := range moves {
		if root.board.Victim(m) == chess.King {
			lines = append(lines, Line{[]chess.Move{m}, Won - 1})
			continue
		}
		root.board.PlayInto(&next.board, m)
		if s.givesKingAway(next) {
			doomed = append(doomed, Line{[]chess.Move{m}, 2 - Won})
		}
	}
	if len(lines) == 0 && len(doomed) == len(moves) {
		lines = doomed
	}
	return lines[:min(len(lines), max(limits.Lines, 1))]
}

// givesKingAway is asked of the position after a move.
func (s *Searcher) givesKingAway(after *frame) bool {
	return s.capture && after.board.KingAttacked(after.board.Turn().Other())
}

// withoutMoves scores a position in which no move could be tried.
func (s *Searcher) withoutMoves(f *frame, ply int) Score {
	switch {
	case !s.capture && f.attacked:
		return Score(ply) - Won
	case !s.capture:
		return 0
	case len(f.picker.all) > 0:
		return Score(ply+2) - Won // The king must step into capture.
	}
	return Worth(f.board.OnPoints(), f.board.Turn(), Won-Score(ply))
}

// Worth returns what a result is to a side, given the score of a win.
func Worth(result chess.Result, side chess.Color, win Score) Score {
	switch result {
	case side.Wins():
		return win
	case side.Other().Wins():
		return -win
	}
	return 0
}

// drawn reports whether a position below the root is as good as drawn. Under
// Capture repeating ends nothing, but gets nowhere either.
func (s *Searcher) drawn(f *frame) bool {
	b, quiet := &f.board, f.board.QuietPlies()
	if !s.capture && quiet >= 100 && (!f.attacked || len(b.AppendMoves(f.picker.all[:0])) > 0) {
		return true
	}
	if quiet == 0 {
		return b.Occupied().Count() <= 4 && !b.CanWin(chess.White) && !b.CanWin(chess.Black)
	}
	return s.repeats(f)
}

// repeats reports whether a position has stood before. What the search can repeat once it can repeat again, but
// a position of the game itself must have stood twice already.
func (s *Searcher) repeats(f *frame) bool {
	for i := len(s.path) - 4; i >= max(len(s.path)-f.board.QuietPlies(), 0); i -= 2 {
		if s.path[i] == f.hash && (i >= s.played || slices.Contains(s.path[:i], f.hash)) {
			return true
		}
	}
	return false
}
