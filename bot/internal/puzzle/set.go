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
	rules chess.Rules
	// rows are sorted by rating.
	rows []row
	// byTheme holds indexes of rows. The empty theme has them all.
	byTheme map[string][]int32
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

// Pick returns a puzzle that fits a query, if there is one.
func (s *Set) Pick(q Query, dice *rand.Rand) (p Puzzle, found bool) {
	all := s.byTheme[q.Theme]
	ratingAt := func(i int) int { return int(s.rows[all[i]].rating) }
	firstFrom := func(least int) int { return sort.Search(len(all), func(i int) bool { return ratingAt(i) >= least }) }
	low, high := firstFrom(q.Rating-q.Reach), firstFrom(q.Rating+q.Reach+1)
	offset, near := dice.IntN(max(high-low, 1)), high-low
	for tried := range all {
		var next int
		switch {
		case tried < near:
			next = low + (offset+tried)%near
		case high == len(all) || low > 0 && q.Rating-ratingAt(low-1) < ratingAt(high)-q.Rating:
			low--
			next = low
		default:
			next = high
			high++
		}
		if p = s.rows[all[next]].puzzle(s.rules); q.Avoid == nil || !q.Avoid(p) {
			return p, true
		}
	}
	return Puzzle{}, false
}

// A Query describes the puzzle that is wanted.
type Query struct {
	// Theme is empty for any.
	Theme string
	// All puzzles within Reach of the Rating are equally good. Beyond it, the nearer is the better.
	Rating, Reach int
	// Avoid tells which puzzles will not do.
	Avoid func(Puzzle) bool
}
