package event

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"

	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/pairing"
	"chessbot/storage"
)

// Swiss pairs those with equal scores, by FIDE's Dutch system.
const Swiss Format = "swiss"

type swiss struct{}

func (swiss) traits() Traits {
	return Traits{
		Words: []string{"swiss"}, Capacity: 256, InRounds: true, HasByes: true, HasTRF: true,
		TieBreak: "BH-1", Columns: []string{"buchholz_cut_1", "buchholz", "sonneborn_berger", "wins"},
	}
}

func (swiss) read(t *Terms, words []string) ([]string, error) {
	const mostRounds = 15
	rounds, given := phrase.OwnNumber(words)
	switch {
	case !given:
		return words, nil
	case rounds < 1 || rounds > mostRounds:
		return nil, text.Refuse("event.bad_rounds", "Word", text.Quote(words[0]))
	}
	t.Rounds = rounds
	return phrase.SkipWord(words[1:], "round", "rounds"), nil
}

// begin makes a round robin of a Swiss that has too few entrants for its rounds.
func (swiss) begin(e *Event, dice *rand.Rand) error {
	e.Rounds = cmp.Or(e.Rounds, bits.Len(uint(len(e.Entrants)-1))+1)
	if len(e.Entrants) > e.Rounds {
		return nil
	}
	e.Format, e.Shortened = RoundRobin, true
	return roundRobin{}.begin(e, dice)
}

func (swiss) takesLateEntries(e *Event) bool { return 2*e.Round < e.Rounds }

func (swiss) advance(s *State, p *Plan, now storage.Uptime, _ *rand.Rand) {
	if s.roundIsDue(p, now) {
		byes := s.grantByes()
		s.openRound(p, now, s.pairSwiss(byes), byes...)
	}
}

func (swiss) standings(s *State) []pairing.Standing {
	t, order := s.Sheet()
	standings := t.SwissStandings()
	for i := range standings {
		standings[i].Player = order[standings[i].Player]
	}
	return standings
}

// cells gives each entrant's rounds.
func (swiss) cells(s *State, standings []pairing.Standing) [][]Cell {
	t, order := s.Sheet()
	cells, rows := make([][]Cell, len(order)), rowsOf(standings)
	for number, p := range t.Players {
		for _, c := range p.Cells {
			cell := cellOf(c.Outcome)
			if c.Opponent != pairing.Nobody {
				cell.Opponent, cell.Colour = rows[order[c.Opponent]]+1, c.Colour
			}
			cells[order[number]] = append(cells[order[number]], cell)
		}
	}
	return cells
}

func (s *State) pairSwiss(byes []Game) []pairing.Pair {
	if s.Present() < 2 {
		return nil
	}
	t, order := s.Sheet()
	for number, entrant := range order {
		if s.Entrants[entrant].Away || slices.ContainsFunc(byes, func(g Game) bool { return g.Players[0] == entrant }) {
			t.Players[number].Cells = append(t.Players[number].Cells, pairing.Without(pairing.Absent))
		}
	}
	pairs, err := t.Swiss(pairing.KeepColourRule)
	if err != nil {
		pairs, _ = t.Swiss(pairing.GiveUpColourRule) // If there is still no pairing, the event ends.
	}
	for i, pair := range pairs {
		pairs[i][0] = order[pair[0]]
		if pair[1] != pairing.Nobody {
			pairs[i][1] = order[pair[1]]
		}
	}
	return pairs
}
