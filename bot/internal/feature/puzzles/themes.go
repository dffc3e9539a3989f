package puzzles

import (
	"cmp"
	"slices"
	"strings"

	"chessbot/bot/internal/puzzle"
)

// A ThemeRecord counts a member's first tries at the puzzles of a theme.
type ThemeRecord struct {
	Theme  string `json:"theme"`
	Solved int    `json:"solved"`
	Tried  int    `json:"tried"`
}

// generalThemes tell of a puzzle's length, outcome or origin, and so name nothing that could be practised.
var generalThemes = []string{
	"oneMove", "short", "long", "veryLong", "advantage", "crushing", "equality", "mate", "master", "masterVsMaster", "superGM",
}

// countThemes records a first try, which is worth 1 if it has solved the puzzle and else 0.
func (s *Solver) countThemes(p puzzle.Puzzle, solved int) {
	const mostThemes = 100 // A host's file may have any words as themes.
	for theme := range strings.FieldsSeq(p.Themes) {
		at := slices.IndexFunc(s.Themes, func(r ThemeRecord) bool { return r.Theme == theme })
		switch {
		case at >= 0:
			s.Themes[at].Solved, s.Themes[at].Tried = s.Themes[at].Solved+solved, s.Themes[at].Tried+1
		case !slices.Contains(generalThemes, theme) && len(s.Themes) < mostThemes:
			s.Themes = append(s.Themes, ThemeRecord{theme, solved, 1})
		}
	}
}

// BestAndWorstThemes returns the solver's, once two themes that they have tried a few times differ.
func (s Solver) BestAndWorstThemes() (best, worst ThemeRecord, known bool) {
	const enoughTries = 3
	tried := slices.DeleteFunc(slices.Clone(s.Themes), func(r ThemeRecord) bool { return r.Tried < enoughTries })
	if len(tried) == 0 {
		return best, worst, false
	}
	// One more try of each kind keeps three out of three from beating nineteen out of twenty.
	share := func(r ThemeRecord) float64 { return float64(r.Solved+1) / float64(r.Tried+2) }
	byShare := func(a, b ThemeRecord) int { return cmp.Compare(share(a), share(b)) }
	best, worst = slices.MaxFunc(tried, byShare), slices.MinFunc(tried, byShare)
	return best, worst, worst.Solved < worst.Tried && best.Theme != worst.Theme
}
