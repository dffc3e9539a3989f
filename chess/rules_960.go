package chess

// Chess960 is FIDE's chess with a shuffled back rank, and castling to match.
var chess960Traits = Traits{
	Name: "960", Aliases: []string{"chess960"}, UCIVariant: "chess",
	Variants: []string{"Chess960", "Fischerandom", "Fischer Random", "Fischer", "FRC"},
	HasCheck: true, HasEnPassant: true, HasDrawRules: true, OnlyMateWins: true, Shuffled: true,
}

func backRank(number uint) (rank [8]Role) {
	placeOnFree := func(nth uint, role Role) {
		for file := range rank {
			if rank[file] != 0 {
				continue
			}
			if nth == 0 {
				rank[file] = role
				return
			}
			nth--
		}
	}
	rank[number%4*2+1] = Bishop
	rank[number/4%4*2] = Bishop
	placeOnFree(number/16%6, Queen)
	knights := [10][2]uint{{0, 0}, {0, 1}, {0, 2}, {0, 3}, {1, 1}, {1, 2}, {1, 3}, {2, 2}, {2, 3}, {3, 3}}[number/96]
	placeOnFree(knights[0], Knight)
	placeOnFree(knights[1], Knight)
	placeOnFree(0, Rook)
	placeOnFree(0, King)
	placeOnFree(0, Rook)
	return rank
}
