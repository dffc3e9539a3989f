package puzzle

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"sort"
	"strings"

	"chessbot/chess"
)

// A row is a puzzle as a set keeps it, in a quarter of a Puzzle's room.
type row struct {
	text               string // FEN, moves, themes and URL, with tabs between
	rating, popularity int32
}

func (r row) puzzle(rules chess.Rules) Puzzle {
	fen, rest, _ := strings.Cut(r.text, "\t")
	moves, rest, _ := strings.Cut(rest, "\t")
	themes, url, _ := strings.Cut(rest, "\t")
	return Puzzle{Rules: rules, FEN: fen, Moves: moves, Themes: themes, URL: url, Rating: int(r.rating)}
}

// A Set is puzzles of one rule set. It never changes.
type Set struct {
	rules   chess.Rules
	rows    []row              // by rating
	byTheme map[string][]int32 // indexes of rows; all of them for ""
}

func newSet(rules chess.Rules, rows []row) *Set {
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(a.rating, b.rating) })
	s := &Set{rules, rows, map[string][]int32{}}
	for i, r := range rows {
		s.byTheme[""] = append(s.byTheme[""], int32(i))
		for theme := range strings.FieldsSeq(r.puzzle(rules).Themes) {
			s.byTheme[theme] = append(s.byTheme[theme], int32(i))
		}
	}
	return s
}

// Size returns how many puzzles it has.
func (s *Set) Size() int { return len(s.rows) }

// Themes returns all of them, the commonest first.
func (s *Set) Themes() []string {
	themes := slices.DeleteFunc(slices.Collect(maps.Keys(s.byTheme)), func(theme string) bool { return theme == "" })
	slices.SortFunc(themes, func(a, b string) int {
		return cmp.Or(cmp.Compare(len(s.byTheme[b]), len(s.byTheme[a])), cmp.Compare(a, b))
	})
	return themes
}

// Pick returns a puzzle of a theme, or of any for "": one within 100 of a rating, else the
// nearest, and one that has been seen only if all have. It fails if the theme has none.
func (s *Set) Pick(theme string, rating int, seen func(Puzzle) bool, dice *rand.Rand) (p Puzzle, ok bool) {
	const reach = 100
	all := s.byTheme[theme]
	firstFrom := func(least int) int {
		return sort.Search(len(all), func(i int) bool { return int(s.rows[all[i]].rating) >= least })
	}
	low, high := firstFrom(rating-reach), firstFrom(rating+reach+1)
	offset, near := dice.IntN(max(high-low, 1)), high-low
	for tried := range all {
		var next int
		switch {
		case tried < near:
			next = low + (offset+tried)%near
		case high == len(all) || low > 0 && rating-int(s.rows[all[low-1]].rating) < int(s.rows[all[high]].rating)-rating:
			low--
			next = low
		default:
			next = high
			high++
		}
		candidate := s.rows[all[next]].puzzle(s.rules)
		if !seen(candidate) {
			return candidate, true
		}
		if tried == 0 {
			p, ok = candidate, true
		}
	}
	return p, ok
}
