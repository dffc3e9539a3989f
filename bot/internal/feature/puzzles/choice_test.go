package puzzles

import (
	"testing"

	"chessbot/bot/internal/puzzle"
)

func TestASixthOfOneThemeInTenIsOneTooMany(t *testing.T) {
	var s Solver
	fork, plain := puzzle.Puzzle{Themes: "fork short"}, puzzle.Puzzle{Themes: "short"}
	for i, p := range []puzzle.Puzzle{fork, fork, fork, fork, fork, plain, plain, plain, plain, plain, fork} {
		if got, want := s.isTiredOf(fork), i >= 5 && i < 10; got != want || s.isTiredOf(plain) {
			t.Errorf("before puzzle %d: tired of forks is %v, want %v", i+1, got, want)
		}
		s.remember(p)
	}
}

func TestBestAndWorstThemes(t *testing.T) {
	var s Solver
	for themes, results := range map[string][]int{"skewer short": {1, 1, 1}, "pin": {0, 1, 0}, "fork": {1, 0, 1, 1}, "rare long": {0, 0}} {
		for _, solved := range results {
			s.countThemes(puzzle.Puzzle{Themes: themes}, solved)
		}
	}
	if best, worst, known := s.BestAndWorstThemes(); !known || best != (ThemeRecord{"skewer", 3, 3}) ||
		worst != (ThemeRecord{"pin", 1, 3}) {
		t.Errorf("got %v and %v (%v)", best, worst, known)
	}
}
