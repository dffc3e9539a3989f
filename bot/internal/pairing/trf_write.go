package pairing

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// TRF writes the tournament. A game without a result is lost by both, by forfeit. Names must be ASCII,
// since some readers count the columns in bytes and others in characters.
func (t Tournament) TRF(standings []Standing) string {
	var b strings.Builder
	fmt.Fprintf(&b, "012 %s\n062 %d\n142 %d\nXXR %d\nXXC %v1\n", oneLine(t.Name), len(t.Players), t.Planned, t.Planned, t.FirstColour)
	ranks := t.ranksByPoints(standings)
	for i, p := range t.Players {
		fmt.Fprintf(&b, "001 %4d      %-*.*s %4d%28s%4.1f %4d", p.Number, nameWidth, nameWidth, oneLine(p.Name), p.Rating, "",
			points(p.Cells), ranks[i])
		for _, c := range p.Cells {
			if c.Outcome == Pending {
				c.Outcome = ForfeitLost
			}
			if c.Opponent == Nobody {
				fmt.Fprintf(&b, "  0000 - %c", c.Outcome)
			} else {
				fmt.Fprintf(&b, "  %4d %c %c", t.Players[c.Opponent].Number, "wb"[c.Colour], c.Outcome)
			}
		}
		b.WriteString("\n")
	}
	return b.String()
}

// ranksByPoints ranks the players by the points of their cells, and then as the standings do. The two
// differ where a round robin's standings leave out the games of one who left.
func (t Tournament) ranksByPoints(standings []Standing) []int {
	var byCells []Standing
	for _, s := range standings {
		byCells = append(byCells, Standing{Player: s.Player, Points: points(t.Players[s.Player].Cells),
			TieBreaks: []float64{-float64(s.Rank)}})
	}
	ranks := make([]int, len(t.Players))
	for _, s := range Ranked(byCells) {
		ranks[s.Player] = s.Rank
	}
	return ranks
}

func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

// ASCII returns a name without its accents and symbols, or "" if it has a letter that ASCII lacks.
func ASCII(name string) string {
	var plain strings.Builder
	for _, r := range norm.NFKD.String(name) {
		switch {
		case r <= unicode.MaxASCII:
			plain.WriteRune(r)
		case unicode.IsLetter(r):
			return ""
		}
	}
	return strings.TrimSpace(plain.String())
}
