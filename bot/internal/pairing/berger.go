package pairing

// Berger returns the rounds of a round robin. In a double one the last two rounds
// of the first cycle are swapped, so that nobody has one colour three times running.
func Berger(players int, double bool) (rounds [][]Pair) {
	even := players + players%2
	ring, last := even-1, even-1
	if even > players {
		last = Nobody
	}
	for r := range ring {
		pivot := r * even / 2 % ring
		boards := []Pair{{pivot, last}}
		if r%2 == 1 {
			boards[0] = boards[0].swapped()
		}
		for k := 1; k < even/2; k++ {
			boards = append(boards, Pair{(pivot + k) % ring, (pivot - k + ring) % ring})
		}
		rounds = append(rounds, boards)
	}
	if !double {
		return rounds
	}
	for _, first := range rounds {
		var boards []Pair
		for _, p := range first {
			boards = append(boards, p.swapped())
		}
		rounds = append(rounds, boards)
	}
	if ring > 1 {
		rounds[ring-2], rounds[ring-1] = rounds[ring-1], rounds[ring-2]
	}
	return rounds
}

func (p Pair) swapped() Pair {
	if p[1] == Nobody {
		return p
	}
	return Pair{p[1], p[0]}
}
