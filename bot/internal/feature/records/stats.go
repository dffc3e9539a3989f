package records

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/feature/puzzles"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
)

// statsReach is how many of a member's latest games are read, so that the cost does not grow with the archive.
const statsReach = 1000

// A tally counts a member's results.
type tally struct{ wins, draws, losses int }

func (t *tally) add(result chess.Result, side chess.Color) {
	switch result {
	case side.Wins():
		t.wins++
	case chess.Draw:
		t.draws++
	default:
		t.losses++
	}
}

func (t tally) games() int     { return t.wins + t.draws + t.losses }
func (t tally) String() string { return fmt.Sprintf("+%d =%d -%d", t.wins, t.draws, t.losses) }

// stats sum a member's games up.
type stats struct {
	bySide    [2]tally
	byOpening map[string]tally
	losses    map[text.Key]int
}

var lossCauses = map[chess.Cause]text.Key{
	chess.Checkmate: "stats.mate", chess.KingCaptured: "stats.king", match.Resignation: "stats.resignation",
	match.FlagFell: "stats.time", match.Forfeit: "stats.absence", match.NoShow: "stats.absence",
}

func (s *stats) add(m match.Match, side chess.Color) {
	s.bySide[side].add(m.Ending.Result, side)
	if o, named := view.OpeningOf(m.Game); named {
		family, _, _ := strings.Cut(o.Name, ":")
		t := s.byOpening[family]
		t.add(m.Ending.Result, side)
		s.byOpening[family] = t
	}
	if m.Ending.Result == side.Other().Wins() {
		s.losses[cmp.Or(lossCauses[m.Ending.Cause], "stats.other")]++
	}
}

func showStats(c *command.Call) (*view.Reply, error) {
	member := command.ArgOr(c, "member", c.Member.ID)
	s, read := stats{byOpening: map[string]tally{}, losses: map[text.Key]int{}}, 0
	for m := range c.Tx.GamesOf(member) {
		if side, _ := m.SideOf(member); !m.Solo() && m.Ending.Result != chess.NoResult && c.MayListGame(m) {
			s.add(m, side)
		}
		if read++; read == statsReach {
			break
		}
	}
	lines := slices.Concat(s.lines(), themeLines(puzzles.SolverOf(c.Tx, member)))
	if len(lines) == 0 {
		return c.Scene.Say(text.M("stats.none", "Player", c.Scene.Mention(member))), nil
	}
	r := c.Scene.Say(text.M("stats.title", "Player", c.Scene.NameOf(member)))
	r.AddLines(lines...)
	if read == statsReach {
		r.AddNotes(text.M("stats.cut", "Games", statsReach))
	}
	return r, nil
}

func (s *stats) lines() (lines []text.Message) {
	const mostOpenings = 3
	if s.bySide == [2]tally{} {
		return nil
	}
	for side := range chess.Color(2) {
		lines = append(lines, text.M("stats.side", "Side", view.SideName(side), "Tally", s.bySide[side].String()))
	}
	openings := commonestFirst(s.byOpening, tally.games)
	if len(openings) > 0 {
		lines = append(lines, text.M("stats.openings"))
	}
	for _, name := range view.OnPage(openings, 0, mostOpenings) {
		lines = append(lines, text.Raw(fmt.Sprint("• ", name, ": ", s.byOpening[name])))
	}
	var losses []text.Message
	for _, cause := range commonestFirst(s.losses, func(n int) int { return n }) {
		losses = append(losses, text.M(cause, "Count", s.losses[cause]))
	}
	if losses != nil {
		lines = append(lines, text.M("stats.losses", "Causes", text.Join(", ", losses...)))
	}
	return lines
}

func commonestFirst[K cmp.Ordered, V any](all map[K]V, count func(V) int) []K {
	return slices.SortedFunc(maps.Keys(all), func(a, b K) int {
		return cmp.Or(cmp.Compare(count(all[b]), count(all[a])), cmp.Compare(a, b))
	})
}

func themeLines(solver puzzles.Solver) []text.Message {
	best, worst, known := solver.BestAndWorstThemes()
	if !known {
		return nil
	}
	return []text.Message{
		text.M("stats.strongest", "Theme", text.Quote(best.Theme), "Solved", best.Solved, "Tried", best.Tried),
		text.M("stats.weakest", "Theme", text.Quote(worst.Theme), "Solved", worst.Solved, "Tried", worst.Tried,
			"Word", strings.ReplaceAll(worst.Theme, "`", "")),
	}
}
