package pairing

import (
	"cmp"
	"slices"

	"chessbot/chess"
)

// A strength is how much a player wants a colour.
type strength int

const (
	indifferent strength = iota
	mild
	strong
	absolute
)

// A float says that a player met somebody of another score, or scored without playing.
type float int

const (
	noFloat float = iota
	downfloat
	upfloat
)

// A contender is all that the Dutch system asks about a player who is present.
type contender struct {
	index int
	// even tells of their number, counting only those who have taken part.
	even      bool
	score     float64
	topscorer bool

	// met is keyed by index.
	met          []bool
	unplayed     int
	hadFreePoint bool
	// floats are those of the last round, and of the one before.
	floats [2]float

	// colours are those of their played games.
	colours    []chess.Color
	difference int // Whites less Blacks
	wants      chess.Color
	strength   strength
}

// field returns those who are present, by rank.
func (r *round) field() (field []*contender) {
	histories := make([][]Cell, len(r.Players))
	for i, p := range r.Players {
		histories[i] = p.history(r.played)
	}
	number := 0
	for i, p := range r.Players {
		present := len(p.Cells) <= r.played
		if present || slices.ContainsFunc(histories[i], Cell.paired) {
			number++
		}
		if present {
			c := newContender(i, histories)
			r.keepApart(c)
			c.even, c.topscorer = number%2 == 0, r.played+1 == r.Planned && 2*c.score > float64(r.played)
			field = append(field, c)
		}
	}
	slices.SortStableFunc(field, func(a, b *contender) int { return cmp.Compare(b.score, a.score) })
	return field
}

func newContender(index int, histories [][]Cell) *contender {
	c := &contender{index: index, met: make([]bool, len(histories))}
	for round, cell := range histories[index] {
		c.floats = [2]float{noFloat, c.floats[0]}
		if cell.Outcome.Played() {
			c.met[cell.Opponent], c.colours = true, append(c.colours, cell.Colour)
			c.difference += 1 - 2*int(cell.Colour)
			c.floats[0] = [...]float{upfloat, noFloat, downfloat}[1+cmp.Compare(c.score, points(histories[cell.Opponent][:round]))]
		} else {
			c.unplayed++
			c.hadFreePoint = c.hadFreePoint || cell.Outcome.Points() == 1
			if cell.Outcome.Points() > 0 {
				c.floats[0] = downfloat
			}
		}
		c.score += cell.Outcome.Points()
	}
	c.wants, c.strength = c.preference()
	return c
}

func (c *contender) imbalance() int { return max(c.difference, -c.difference) }

func (c *contender) preference() (chess.Color, strength) {
	if len(c.colours) == 0 {
		return chess.White, indifferent
	}
	rarer, last := chess.White, c.colours[len(c.colours)-1]
	if c.difference > 0 {
		rarer = chess.Black
	}
	switch {
	case c.imbalance() > 1:
		return rarer, absolute
	case c.hadTwice(last):
		return last.Other(), absolute
	case c.imbalance() == 1:
		return rarer, strong
	}
	return last.Other(), mild
}

// hadTwice reports whether the last two games were both with a colour.
func (c *contender) hadTwice(colour chess.Color) bool {
	n := len(c.colours)
	return n >= 2 && c.colours[n-1] == colour && c.colours[n-2] == colour
}

// colourOf returns the colour of a pair's higher-ranked player.
func (r *round) colourOf(head, other *contender) chess.Color {
	claim := cmp.Compare(head.strength, other.strength)
	if head.strength == absolute {
		claim = cmp.Or(claim, cmp.Compare(head.imbalance(), other.imbalance()))
	}
	switch {
	case claim < 0:
		return other.wants.Other()
	case head.strength == indifferent && head.even:
		return r.FirstColour.Other()
	case head.strength == indifferent:
		return r.FirstColour
	case claim > 0 || head.wants != other.wants:
		return head.wants
	}
	for back := 1; back <= min(len(head.colours), len(other.colours)); back++ {
		if theirs := other.colours[len(other.colours)-back]; theirs != head.colours[len(head.colours)-back] {
			return theirs
		}
	}
	return head.wants
}

// keepApart counts those whom a contender is forbidden to meet as met already.
func (r *round) keepApart(c *contender) {
	for _, group := range r.Apart {
		if slices.Contains(group, c.index) {
			for _, other := range group {
				c.met[other] = true
			}
		}
	}
}
