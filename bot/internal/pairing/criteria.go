package pairing

import (
	"math/bits"
	"slices"

	"chessbot/bot/internal/pairing/matching"
)

// A scale lays the fields of a weight out, from the least important up.
type scale struct{ bits int }

// field makes room for sums up to a limit, and returns its shift.
func (s *scale) field(most int) (shift int) {
	shift, s.bits = s.bits, s.bits+bits.Len(uint(most))
	return shift
}

// digits makes so many fields, of which the first is the most important.
func (s *scale) digits(n, most int) []int {
	shifts := make([]int, n)
	for i := n - 1; i >= 0; i-- {
		shifts[i] = s.field(most)
	}
	return shifts
}

// criteria are the shifts of the Dutch system's quality criteria, the most important first.
// Those that are lists have a field for each score, the highest first.
type criteria struct {
	*bracket
	scores []float64

	// complete rewards that everybody gets an opponent or the bye.
	complete                         int
	within, inNext                   int // These reward few downfloaters, here and in the next bracket.
	withinByScore, inNextByScore     []int
	byeUnplayed                      int
	imbalanced, thrice               int // These are for topscorers, whom the colour rule does not bind.
	denied, deniedStrong             int
	repeatedDown, repeatedUp         [2]int // These are for the last round's floats, and for those before.
	moverDownByScore, moverUpByScore [2][]int
}

func newCriteria(b *bracket, s *scale, vertices int) *criteria {
	c := &criteria{bracket: b}
	for _, p := range slices.Concat(b.movers, b.residents, scoreGroup(b.below)) {
		c.scores = append(c.scores, p.score)
	}
	c.scores = slices.Compact(c.scores)

	size := len(b.movers) + len(b.residents)
	for ago := 1; ago >= 0; ago-- {
		c.moverUpByScore[ago], c.moverDownByScore[ago] = s.digits(len(c.scores), len(b.movers)), s.digits(len(c.scores), len(b.movers))
	}
	for ago := 1; ago >= 0; ago-- {
		c.repeatedUp[ago], c.repeatedDown[ago] = s.field(len(b.movers)), s.field(size)
	}
	c.deniedStrong, c.denied, c.thrice, c.imbalanced = s.field(size), s.field(size), s.field(size), s.field(size)
	c.byeUnplayed = s.field(b.played)
	c.inNextByScore, c.inNext = s.digits(len(c.scores), vertices), s.field(vertices)
	c.withinByScore, c.within = s.digits(len(c.scores), size), s.field(size)
	c.complete = s.field(1)
	return c
}

func (c *criteria) weighNext(w matching.Weight, head *contender) {
	w.Add(1, c.inNext)
	w.Add(1, c.inNextByScore[slices.Index(c.scores, head.score)])
}

func (c *criteria) weighWithin(w matching.Weight, head, other *contender, headMoves bool) {
	score := slices.Index(c.scores, head.score)
	w.Add(1, c.within)
	w.Add(1, c.withinByScore[score])
	if head.strength != indifferent && other.strength != indifferent && head.wants == other.wants {
		c.weighClash(w, head, other)
	}

	// Pairing a player here spares them a downfloat.
	for ago := range 2 {
		w.Add(count(other.floats[ago] == downfloat)+count(!headMoves && head.floats[ago] == downfloat), c.repeatedDown[ago])
		if headMoves {
			w.Add(-count(other.floats[ago] == upfloat), c.repeatedUp[ago])
			w.Add(count(head.floats[ago] == downfloat), c.moverDownByScore[ago][score])
			w.Add(-count(other.floats[ago] == upfloat), c.moverUpByScore[ago][score])
		}
	}
}

// weighClash counts what it costs the player who does not get the colour that both want.
func (c *criteria) weighClash(w matching.Weight, head, other *contender) {
	loser := head
	if c.colourOf(head, other) == head.wants {
		loser = other
	}
	w.Add(-count(loser.imbalance() > 1), c.imbalanced)
	w.Add(-count(loser.hadTwice(loser.wants.Other())), c.thrice)
	w.Add(-1, c.denied)
	w.Add(-count(loser.strength >= strong), c.deniedStrong)
}

// An order decides between pairings that are equal by the criteria. It takes the lowest
// fields of the scale, and weighs a pair by its places in the bracket, movers first.
type order func(*bracket, *scale) func(w matching.Weight, head, other int)

// moversFirst pairs the highest movers, each with the highest resident possible.
func moversFirst(b *bracket, s *scale) func(matching.Weight, int, int) {
	size := len(b.movers) + len(b.residents)
	opponent := s.digits(len(b.movers), size)
	paired := s.digits(len(b.movers), 1)
	return func(w matching.Weight, head, other int) {
		if head < len(b.movers) {
			w.Add(1, paired[head])
			w.Add(-other, opponent[head])
		}
	}
}

// leastExchange chooses the heads, who are the higher players of the pairs. They are the upper half of the
// residents, with the least exchange between the halves.
func leastExchange(b *bracket, s *scale) func(matching.Weight, int, int) {
	residents, half := len(b.residents), b.pairs
	lowerHead, upperHead := s.digits(residents-half, 1), s.digits(half, 1)
	sum, exchanged := s.field(residents*residents), s.field(residents)
	return func(w matching.Weight, head, _ int) {
		switch head -= len(b.movers); {
		case head < 0:
			return
		case head < half:
			w.Add(-1, upperHead[half-1-head])
		default:
			w.Add(-1, exchanged)
			w.Add(1, lowerHead[head-half])
		}
		w.Add(-head, sum)
	}
}

// highestOpponents gives each of some heads in turn the highest opponent possible.
func highestOpponents(heads []*contender) order {
	return func(b *bracket, s *scale) func(matching.Weight, int, int) {
		players := slices.Concat(b.movers, b.residents)
		opponent := s.digits(len(heads), len(players))
		return func(w matching.Weight, head, other int) {
			if at := slices.Index(heads, players[head]); at >= 0 {
				w.Add(-other, opponent[at])
			}
		}
	}
}
