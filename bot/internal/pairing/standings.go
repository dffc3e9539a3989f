package pairing

import (
	"cmp"
	"math"
	"slices"
)

// A Standing is a player's line of the standings. Those whom nothing separates share a Rank.
type Standing struct {
	// Player is an index of Players.
	Player    int
	Rank      int
	Points    float64
	TieBreaks []float64
}

// Ranked sorts standings by their points and then their tie-breaks, and gives them their ranks.
func Ranked(all []Standing) []Standing {
	order := func(a, b Standing) int {
		return cmp.Or(cmp.Compare(b.Points, a.Points), slices.Compare(b.TieBreaks, a.TieBreaks))
	}
	slices.SortStableFunc(all, order)
	for i := range all {
		all[i].Rank = i + 1
		if i > 0 && order(all[i-1], all[i]) == 0 {
			all[i].Rank = all[i-1].Rank
		}
	}
	return all
}

// voluntary reports whether the player chose not to play the round.
func (c Cell) voluntary() bool {
	return c.Outcome == Excused || c.Outcome == Absent || c.Outcome == ForfeitLost
}

// adjusted is a score as opponents see it: the rounds after a withdrawal count as draws.
func adjusted(cells []Cell) float64 {
	score := points(cells)
	for i := len(cells) - 1; i >= 0 && cells[i].voluntary(); i-- {
		if cells[i].Outcome == Absent {
			score += 0.5
		}
	}
	return score
}

// SwissStandings has the tie-breaks Buchholz Cut-1, Buchholz, Sonneborn-Berger and wins.
func (t Tournament) SwissStandings() (all []Standing) {
	rounds := t.rounds()
	seen := make([]float64, len(t.Players))
	for i, p := range t.Players {
		seen[i] = adjusted(p.history(rounds))
	}
	for i, p := range t.Players {
		cells := slices.DeleteFunc(p.history(rounds), func(c Cell) bool { return c.Outcome == Pending })
		own := points(cells)
		var values, voluntary []float64
		var buchholz, berger, wins, cut float64
		for _, c := range cells {
			value := min(own, float64(rounds)/2)
			if c.Outcome.Played() {
				value = seen[c.Opponent]
			} else if c.Opponent != Nobody {
				value = min(own, seen[c.Opponent])
			}
			values = append(values, value)
			if c.voluntary() {
				voluntary = append(voluntary, value)
			}
			buchholz, berger, wins = buchholz+value, berger+value*c.Outcome.Points(), wins+math.Floor(c.Outcome.Points())
		}
		if len(voluntary) > 0 {
			cut = slices.Min(voluntary)
		} else if len(values) > 0 {
			cut = slices.Min(values)
		}
		all = append(all, Standing{Player: i, Points: own, TieBreaks: []float64{buchholz - cut, buchholz, berger, wins}})
	}
	return Ranked(all)
}

// RoundRobinStandings has the tie-breaks direct encounter, Sonneborn-Berger and wins.
// The first is how many of those on the same points a player is ahead of by it.
func (t Tournament) RoundRobinStandings() (all []Standing) {
	level := map[float64][]int{}
	for i, p := range t.Players {
		s := Standing{Player: i, Points: points(p.Cells), TieBreaks: make([]float64, 3)}
		for _, c := range p.Cells {
			if c.Opponent != Nobody {
				s.TieBreaks[1] += c.Outcome.Points() * points(t.Players[c.Opponent].Cells)
				s.TieBreaks[2] += math.Floor(c.Outcome.Points())
			}
		}
		all, level[s.Points] = append(all, s), append(level[s.Points], i)
	}
	for _, tied := range level {
		behind := len(tied)
		for _, group := range t.directEncounter(tied) {
			behind -= len(group)
			for _, i := range group {
				all[i].TieBreaks[0] = float64(behind)
			}
		}
	}
	return Ranked(all)
}

// directEncounter splits tied players into groups, best first, by their games with each other.
func (t Tournament) directEncounter(tied []int) (groups [][]int) {
	scored, missing := map[int]float64{}, map[int]float64{}
	for _, i := range tied {
		for _, j := range tied {
			games := slices.DeleteFunc(slices.Clone(t.Players[i].Cells),
				func(c Cell) bool { return c.Opponent != j || c.Outcome == Pending })
			if len(games) > 0 {
				scored[i] += points(games) / float64(len(games))
			} else if i != j {
				missing[i]++
			}
		}
	}
	rest := slices.SortedStableFunc(slices.Values(tied), func(a, b int) int { return cmp.Compare(scored[b], scored[a]) })
	for len(rest) > 0 {
		// With games missing, only one whom nobody could catch goes ahead.
		best := scored[rest[0]]
		ahead := slices.IndexFunc(rest, func(i int) bool { return scored[i] < best })
		caught := slices.ContainsFunc(rest[1:], func(i int) bool { return scored[i]+missing[i] >= best })
		if ahead < 0 || len(missing) > 0 && caught {
			break
		}
		groups, rest = append(groups, t.directEncounter(rest[:ahead])...), rest[ahead:]
	}
	if len(rest) == len(tied) {
		return [][]int{tied}
	}
	return append(groups, t.directEncounter(rest)...)
}
