package event

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"chessbot/bot/internal/pairing"
	"chessbot/chess"
	"chessbot/storage"
)

// Knockout pairs seeds in a bracket, and the loser of each tie goes out.
const Knockout Format = "knockout"

// The entrants of a knockout are in the order of their seeds, so the higher seed has the lower index.
type knockout struct{}

func (knockout) traits() Traits {
	return Traits{Words: []string{"knockout", "knock-out", "ko", "cup"}, Capacity: 128, InRounds: true, HasBracket: true}
}

func (knockout) read(_ *Terms, words []string) ([]string, error) { return words, nil }

func (knockout) begin(e *Event, _ *rand.Rand) error {
	slices.SortStableFunc(e.Entrants, bySeed)
	e.Rounds = bits.Len(uint(len(e.Entrants) - 1))
	return nil
}

func (knockout) takesLateEntries(*Event) bool { return false }

func (knockout) advance(s *State, p *Plan, now storage.Uptime, _ *rand.Rand) {
	for _, t := range s.ties(s.Round) {
		if t.needsReplay() {
			replay := s.newGame(pairing.Pair{t[0].Players[1], t[0].Players[0]})
			replay.Replay = true
			s.add(p, replay)
		}
	}
	if !s.roundIsDue(p, now) {
		return
	}
	var pairs []pairing.Pair
	for slots := range slices.Chunk(s.Bracket()[s.Round], 2) {
		pair := pairing.Pair{min(slots[0].Entrant, slots[1].Entrant), max(slots[0].Entrant, slots[1].Entrant)}
		if pair[0] == pairing.Nobody {
			pair[0], pair[1] = pair[1], pair[0]
		}
		pairs = append(pairs, pair)
	}
	s.openRound(p, now, pairs)
}

// standings gives a point for each round that an entrant has come through.
func (knockout) standings(s *State) []pairing.Standing {
	all := make([]pairing.Standing, len(s.Entrants))
	for i := range all {
		all[i].Player = i
	}
	for round, slots := range s.Bracket() {
		for _, slot := range slots {
			if slot.Entrant != pairing.Nobody {
				all[slot.Entrant].Points = float64(round)
			}
		}
	}
	return pairing.Ranked(all)
}

func (knockout) cells(s *State, standings []pairing.Standing) [][]Cell {
	return s.cellsByRound(standings)
}

// A tie is a bye, or a game in which the higher seed has White, and perhaps its replay.
type tie []Game

// ties returns a round's, in the bracket's order.
func (s *State) ties(round int) (all []tie) {
	for _, g := range s.Games {
		switch {
		case g.Round != round:
		case g.Replay:
			at := slices.IndexFunc(all, func(t tie) bool { return t[0].Players[0] == g.Players[1] })
			all[at] = append(all[at], g)
		default:
			all = append(all, tie{g})
		}
	}
	return all
}

// needsReplay is false for a draw that a correction has made, since a correction opens no game.
func (t tie) needsReplay() bool { return len(t) == 1 && t[0].Result == chess.Draw && !t[0].Corrected }

// winner returns who goes through, or pairing.Nobody while that is open. A level tie goes to the higher seed.
func (t tie) winner() int {
	if slices.ContainsFunc(t, Game.Open) || t.needsReplay() {
		return pairing.Nobody
	}
	higher, lower, lead := t[0].Players[0], t[0].Players[1], 0.0
	for _, g := range t {
		side := chess.Color(slices.Index(g.Players[:], higher))
		lead += g.outcome(side).Points() - g.outcome(side.Other()).Points()
	}
	if lead < 0 {
		return lower
	}
	return higher
}

// A Slot is a line of the bracket.
type Slot struct {
	// Entrant is pairing.Nobody beside a bye, and while the tie before is undecided.
	Entrant int
	// Results are those of the entrant's games in this round.
	Results string
}

// Bracket returns the slots of each round, and last the winner's. Each two neighbours are a tie. Once a round is
// paired, it alone tells who came through the one before, whatever is corrected later.
func (s *State) Bracket() [][]Slot {
	bracket := [][]Slot{s.firstSlots()}
	for round := 1; round <= s.Rounds; round++ {
		slots, ties, later := bracket[round-1], s.ties(round), s.ties(round+1)
		next := slices.Repeat([]Slot{{Entrant: pairing.Nobody}}, len(slots)/2)
		for i, t := range ties {
			t.writeResults(slots[2*i : 2*i+2])
			next[i].Entrant = t.winner()
			if later != nil {
				paired := later[i/2][0].Players
				next[i].Entrant = paired[slices.IndexFunc(paired[:],
					func(entrant int) bool { return slices.Contains(t[0].Players[:], entrant) })]
			}
		}
		bracket = append(bracket, next)
	}
	return bracket
}

// firstSlots places the seeds so that the best can meet only late: 1-8, 4-5, 2-7, 3-6.
func (s *State) firstSlots() (slots []Slot) {
	seeds := []int{0}
	for len(seeds) < len(s.Entrants) {
		var doubled []int
		for _, seed := range seeds {
			doubled = append(doubled, seed, 2*len(seeds)-1-seed)
		}
		seeds = doubled
	}
	for _, seed := range seeds {
		if seed >= len(s.Entrants) {
			seed = pairing.Nobody
		}
		slots = append(slots, Slot{Entrant: seed})
	}
	return slots
}

func (t tie) writeResults(slots []Slot) {
	for _, g := range t {
		for i, slot := range slots {
			if g.HasOpponent() {
				slots[i].Results += outcomeSigns[g.outcome(chess.Color(slices.Index(g.Players[:], slot.Entrant)))]
			}
		}
	}
}
