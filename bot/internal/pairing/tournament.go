// Package pairing is the arbiter's arithmetic: FIDE's Dutch system (C.04.3 of 2026) and
// tie-breaks (C.07), Berger's tables, an arena's pairs, and the TRF file.
package pairing

import (
	"slices"

	"chessbot/chess"
)

// A Tournament is a cross table.
type Tournament struct {
	Name string
	// Planned counts the rounds, and is zero if they are not known.
	Planned int
	// FirstColour is the first player's in round 1.
	FirstColour chess.Color
	// Players are in the order of their numbers.
	Players []Player
	Apart   [][]int // Each is a group of indexes of Players, no two of whom may meet in the next round.
}

// A Player has a Cell for each round so far. One more, without an opponent, says that they will be absent.
type Player struct {
	Number int
	Name   string
	Rating int
	Cells  []Cell
}

// Nobody is the opponent in a round without one.
const Nobody = -1

// A Cell is one player's round.
type Cell struct {
	// Opponent is an index of Players, or Nobody.
	Opponent int
	Colour   chess.Color
	Outcome  Outcome
}

// An Outcome is how a round went, as TRF writes it.
type Outcome rune

// The outcomes.
const (
	Won         Outcome = '1'
	Drawn       Outcome = '='
	Lost        Outcome = '0'
	ForfeitWon  Outcome = '+'
	ForfeitLost Outcome = '-'
	Bye         Outcome = 'U'
	// FullBye is granted by the arbiter.
	FullBye Outcome = 'F'
	Excused Outcome = 'H'
	Absent  Outcome = 'Z'
	// Pending is not part of TRF.
	Pending Outcome = '*'
)

// Without returns the cell of a round without an opponent.
func Without(o Outcome) Cell { return Cell{Opponent: Nobody, Outcome: o} }

// Points returns what the outcome is worth.
func (o Outcome) Points() float64 {
	switch o {
	case Won, ForfeitWon, Bye, FullBye:
		return 1
	case Drawn, Excused:
		return 0.5
	default:
		return 0
	}
}

// Played reports whether the round was a game on the board.
func (o Outcome) Played() bool { return o == Won || o == Drawn || o == Lost }

// paired is false for the rounds that a player was left out of.
func (c Cell) paired() bool { return c.Opponent != Nobody || c.Outcome == Bye }

func points(cells []Cell) (sum float64) {
	for _, c := range cells {
		sum += c.Outcome.Points()
	}
	return sum
}

// rounds returns how many have been paired.
func (t Tournament) rounds() (rounds int) {
	for _, p := range t.Players {
		for round, c := range p.Cells {
			if c.paired() {
				rounds = max(rounds, round+1)
			}
		}
	}
	return rounds
}

// history returns a player's cells for so many rounds. A missing one is an absence.
func (p Player) history(rounds int) []Cell {
	return slices.Concat(p.Cells, slices.Repeat([]Cell{Without(Absent)}, rounds))[:rounds]
}

// A Pair is two indexes of Players, White's first. Whoever has the bye or a rest is first, with Nobody.
type Pair [2]int
