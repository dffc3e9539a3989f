package event

import (
	"fmt"

	"chessbot/bot/internal/pairing"
	"chessbot/chess"
)

// A Cell is one field of the cross table.
type Cell struct {
	// Result is a figure or a sign, and is empty where there is nothing to show.
	Result string
	// Share is the part of the points that the entrant got, from 0 to 1, if Played is set.
	Share  float64
	Played bool
	// Opponent is the opponent's place, if the column does not tell who that is. Colour is the entrant's own then.
	Opponent int
	Colour   chess.Color
}

// String writes a cell as arbiters do: "12w1" is a win with White against the twelfth.
func (c Cell) String() string {
	if c.Opponent == 0 {
		return c.Result
	}
	return fmt.Sprintf("%d%c%s", c.Opponent, "wb"[c.Colour], c.Result)
}

var outcomeSigns = map[pairing.Outcome]string{
	pairing.Won: "1", pairing.Drawn: "½", pairing.Lost: "0", pairing.ForfeitWon: "+", pairing.ForfeitLost: "−",
	pairing.Bye: "+", pairing.Excused: "½", pairing.Absent: "−", pairing.Pending: "·",
}

func cellOf(outcome pairing.Outcome) Cell {
	return Cell{Result: outcomeSigns[outcome], Share: outcome.Points(), Played: outcome.Played()}
}

// Cells returns the rows of the cross table, by the index of their entrant.
func (s *State) Cells(standings []pairing.Standing) [][]Cell {
	return systems[s.Format].cells(s, standings)
}

// rowsOf returns each entrant's row in the standings, from zero.
func rowsOf(standings []pairing.Standing) map[int]int {
	rows := map[int]int{}
	for row, s := range standings {
		rows[s.Player] = row
	}
	return rows
}
