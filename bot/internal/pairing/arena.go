package pairing

import (
	"slices"

	"chessbot/bot/internal/pairing/matching"
	"chessbot/chess"
)

// A Waiter is a free player in an arena.
type Waiter struct {
	Player       int
	Rank, Rating int
	// Avoids is the player whom they may not meet now, or Nobody.
	Avoids int
	// Colours are those of their games so far.
	Colours []chess.Color
}

// Arena pairs players who are near in rank, as Lichess does. They come in the order of their
// arrival. Of an odd number the latest waits, unless that leaves no pair.
func Arena(waiting []Waiter, toss func() bool) (pairs []Pair) {
	if len(waiting)%2 == 1 {
		pairs = nearest(waiting[:len(waiting)-1], toss)
	}
	if len(pairs) == 0 {
		pairs = nearest(waiting, toss)
	}
	return pairs
}

func nearest(waiting []Waiter, toss func() bool) (pairs []Pair) {
	const anyPair = 30 // A pair is worth so many bits, which is more than all costs together, so that as many as possible play.
	worst := 1
	for _, w := range waiting {
		worst = max(worst, w.Rank)
	}
	g := matching.NewGraph(len(waiting), anyPair+1)
	for i, a := range waiting {
		for j, b := range waiting[:i] {
			if a.Avoids != b.Player && b.Avoids != a.Player {
				factor := 300 + 1700*(worst-min(a.Rank, b.Rank))/worst
				w := g.Join(i, j)
				w.Add(1, anyPair)
				w.Add(-factor*max(a.Rank-b.Rank, b.Rank-a.Rank)-max(a.Rating-b.Rating, b.Rating-a.Rating), 0)
			}
		}
	}
	for i, j := range g.Solve() {
		if j <= i {
			continue
		}
		pair, claim := Pair{waiting[i].Player, waiting[j].Player}, slices.Compare(whiteness(waiting[i].Colours),
			whiteness(waiting[j].Colours))
		if claim > 0 || claim == 0 && toss() {
			pair = pair.swapped()
		}
		pairs = append(pairs, pair)
	}
	return pairs
}

// whiteness returns the signed streak of one colour, and the difference over all games.
func whiteness(colours []chess.Color) []int {
	streak, difference := 0, 0
	for _, colour := range colours {
		sign := 1 - 2*int(colour)
		streak, difference = sign*(max(sign*streak, 0)+1), difference+sign
	}
	return []int{streak, difference}
}
