package puzzles

import (
	"slices"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/puzzle"
)

// usualReach is how far from the wanted rating a puzzle is as good as any.
const usualReach = 100

// pickFrom returns a puzzle that the first rule does not avoid, or else one that the next does not, and so on.
// If all rules fail, any puzzle of the query's theme will do.
func pickFrom(tx *club.Tx, set *puzzle.Set, q puzzle.Query, rules ...func(puzzle.Puzzle) bool) (p puzzle.Puzzle, found bool) {
	for _, q.Avoid = range append(rules, nil) {
		if p, found = set.Pick(q, tx.Club().Dice()); found {
			break
		}
	}
	return p, found
}

// Of any ten puzzles in a row, at most five share one of the variedThemes.
const inARow, mostAlike = 10, 5

var variedThemes = []string{"fork", "pin", "skewer", "discoveredAttack", "backRankMate", "hangingPiece", "quietMove"}

// isTiredOf reports whether a puzzle would be one too many of a theme.
func (s Solver) isTiredOf(p puzzle.Puzzle) bool {
	return slices.ContainsFunc(variedThemes, func(theme string) bool {
		alike := 0
		for _, themes := range s.Recent {
			if slices.Contains(themes, theme) {
				alike++
			}
		}
		return alike >= mostAlike && p.Has(theme)
	})
}

// remember notes the themes of a puzzle that the solver is given.
func (s *Solver) remember(p puzzle.Puzzle) {
	themes := slices.DeleteFunc(slices.Clone(variedThemes), func(theme string) bool { return !p.Has(theme) })
	s.Recent = append(s.Recent[max(len(s.Recent)-inARow+2, 0):], themes)
}

// pickPuzzle gives a member a new one.
func pickPuzzle(tx *club.Tx, p match.Player, filter puzzleFilter) (a attempt, err error) {
	s, isSeen := SolverOf(tx, p.ID), seenBy(tx, p.ID)
	var found bool
	if filter.Source == "" {
		q := puzzle.Query{Theme: filter.Theme, Rating: view.Rounded(s.Rating.Value) + filter.Offset, Reach: usualReach}
		isStale := func(p puzzle.Puzzle) bool { return filter.Theme == "" && s.isTiredOf(p) || isSeen(p) }
		a.Puzzle, found = pickFrom(tx, puzzleSet(tx, filter), q, isStale, isSeen)
		a.Rated, a.Themed = !isSeen(a.Puzzle), filter.Theme != ""
	} else {
		a.Puzzle, a.Game, found = minedFor(tx, p.ID, filter.Source)
	}
	if !found {
		return a, text.Refuse(map[source]text.Key{"": "puzzle.no_such", ours: "puzzle.none_of_ours",
			mine: "puzzle.none_of_mine"}[filter.Source])
	}
	s.Name, s.Filter = p.Name, filter
	s.remember(a.Puzzle)
	solvers.Put(tx.Tx, s, tx.Place.Server, uint64(p.ID))
	return beginAttempt(tx, p.ID, a), nil
}
