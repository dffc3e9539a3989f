package event

import (
	"math/rand/v2"
	"reflect"
	"slices"

	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/pairing"
	"chessbot/storage"
)

// RoundRobin has everybody meet everybody, round by round.
const RoundRobin Format = "roundrobin"

type roundRobin struct{}

func (roundRobin) traits() Traits {
	return Traits{
		Words: []string{"roundrobin", "round-robin", "round"}, Capacity: 20, InRounds: true, MayDouble: true, HasTRF: true,
		WhenSlow: League, TieBreak: "DE", Columns: []string{"direct_encounter", "sonneborn_berger", "wins"},
	}
}

func (roundRobin) read(_ *Terms, words []string) ([]string, error) {
	return phrase.SkipWord(words, "robin"), nil
}

func (roundRobin) begin(e *Event, dice *rand.Rand) error {
	e.Rounds = len(pairing.Berger(len(e.Entrants), e.Double))
	dice.Shuffle(len(e.Entrants), reflect.Swapper(e.Entrants))
	return nil
}

func (roundRobin) takesLateEntries(*Event) bool { return false }

func (roundRobin) advance(s *State, p *Plan, now storage.Uptime, _ *rand.Rand) {
	if s.roundIsDue(p, now) {
		s.openRound(p, now, s.bergerRound())
	}
}

// bergerRound returns the next round's pairs, with the one who rests last.
func (s *State) bergerRound() []pairing.Pair {
	pairs := pairing.Berger(len(s.Entrants), s.Double)[s.Round]
	if pairs[0][1] == pairing.Nobody {
		return append(pairs[1:], pairs[0])
	}
	return pairs
}

// cells gives each entrant's results against each other one.
func (roundRobin) cells(s *State, standings []pairing.Standing) (cells [][]Cell) {
	t, _ := s.Sheet()
	rows := rowsOf(standings)
	for i, p := range t.Players {
		row := make([]Cell, len(t.Players))
		row[rows[i]].Result = "×"
		for _, c := range p.Cells {
			if c.Opponent == pairing.Nobody {
				continue
			}
			cell, earlier := cellOf(c.Outcome), row[rows[c.Opponent]]
			if earlier.Result != "" {
				cell.Result, cell.Share = earlier.Result+cell.Result, (earlier.Share+cell.Share)/2
				cell.Played = earlier.Played && cell.Played
			}
			row[rows[c.Opponent]] = cell
		}
		cells = append(cells, row)
	}
	return cells
}

// standings follows FIDE: if a player leaves before playing half their games, none of those games counts
// for anyone, and they come last.
func (roundRobin) standings(s *State) []pairing.Standing {
	t, _ := s.Sheet()
	due := len(s.Entrants) - 1
	if s.Double {
		due *= 2
	}
	gone := map[int]bool{}
	for i, p := range t.Players {
		played := slices.DeleteFunc(slices.Clone(p.Cells), func(c pairing.Cell) bool { return !c.Outcome.Played() })
		gone[i] = s.Entrants[i].Away && 2*len(played) < due
	}
	for i, p := range t.Players {
		for round, c := range p.Cells {
			stands := c.Outcome.Played() && s.organiserPlayed(i, c.Opponent)
			if (gone[i] || gone[c.Opponent]) && !stands {
				p.Cells[round] = pairing.Without(pairing.Absent)
			}
		}
	}
	standings := t.RoundRobinStandings()
	stayed := slices.DeleteFunc(slices.Clone(standings), func(s pairing.Standing) bool { return gone[s.Player] })
	left := slices.DeleteFunc(standings, func(s pairing.Standing) bool { return !gone[s.Player] })
	for i := range left {
		left[i].Rank = len(stayed) + 1
	}
	return append(stayed, left...)
}

// organiserPlayed reports whether one of two entrants has, as an organiser, made either of them leave.
func (s *State) organiserPlayed(a, b int) bool {
	return slices.ContainsFunc([]int{a, b}, func(i int) bool {
		by := s.Entrants[i].TakenOutBy - 1
		return by == a || by == b
	})
}
