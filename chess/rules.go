package chess

import (
	"fmt"
	"strings"
)

// Rules names a rule set.
type Rules uint8

const (
	// Capture is chess without check, castling or en passant. Taking the king wins.
	Capture Rules = iota
	// Standard is FIDE chess.
	Standard
	// Chess960 is Standard with a shuffled back rank, and castling to match.
	Chess960
)

var rulesNames = [...]string{Capture: "capture", Standard: "standard", Chess960: "960"}

// String returns "capture", "standard" or "960".
func (r Rules) String() string { return rulesNames[r] }

// MarshalText writes what String returns.
func (r Rules) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads what String returns, or "chess960", in any letter case.
func (r *Rules) UnmarshalText(text []byte) error {
	word := strings.Replace(strings.ToLower(string(text)), "chess960", "960", 1)
	for rules, name := range rulesNames {
		if word == name {
			*r = Rules(rules)
			return nil
		}
	}
	return fmt.Errorf("unknown rules %.20q: use capture, standard or 960", text)
}

// orthodox reports whether check, castling, en passant and FIDE's draws exist.
func (r Rules) orthodox() bool { return r != Capture }

// Start returns the position in which a game begins. Under Chess960, number
// picks one by its standard (Scharnagl) number modulo 960; other rules ignore it.
func (r Rules) Start(number uint) Position {
	const usual = 518
	if r != Chess960 {
		number = usual
	}
	p := Position{rules: r, fullmove: 1}
	for file, role := range backRank(number % 960) {
		p.put(Piece{White, role, squareAt(file, 0)})
		p.put(Piece{White, Pawn, squareAt(file, 1)})
		p.put(Piece{Black, Pawn, squareAt(file, 6)})
		p.put(Piece{Black, role, squareAt(file, 7)})
	}
	if r.orthodox() {
		p.castlers = p.straight &^ p.diagonal
	}
	return p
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
