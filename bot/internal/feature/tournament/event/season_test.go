package event

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/pairing"
	"chessbot/chess"
	"chessbot/storage"
)

// disturb plays an event to its end, with any results, forfeits, leavers, holds and corrections.
func disturb(t *testing.T, s *State, dice *rand.Rand) {
	t.Helper()
	results := []chess.Result{chess.WhiteWins, chess.BlackWins, chess.Draw, chess.Draw, chess.NoResult}
	for step := 0; s.Ending == ""; step++ {
		if step > 10_000 {
			t.Fatalf("the event does not end: %+v", s)
		}
		s.StartTimer(0)
		s.Advance(storage.Uptime(step), time.Time{}, dice)
		member := s.Entrants[dice.IntN(len(s.Entrants))].Member
		switch dice.IntN(12) { // Any of these may be refused.
		case 0:
			_ = s.Leave(member, 0)
		case 1:
			_ = s.Hold(!s.OnHold)
		case 2:
			_, _ = s.ToggleBye(member)
		}
		for i, g := range s.Games {
			if corrects := !g.Open() && g.HasOpponent() && dice.IntN(40) == 0; corrects || g.Open() && dice.IntN(2) == 0 {
				g.Result, g.Corrected = results[dice.IntN(len(results))], corrects
				g.Forfeit = g.Result != chess.Draw && dice.IntN(8) == 0
				s.Games[i] = g
			}
		}
	}
	s.Settle()
}

func signedUp(t *testing.T, terms Terms, entrants int, dice *rand.Rand) *State {
	t.Helper()
	s := &State{Event: New(1, terms, time.Time{})}
	for i := range entrants {
		entrant := Entrant{Member: storage.UserID(i + 1), Rating: 1500 + 10*dice.IntN(4)}
		if terms.Format == TeamMatch && (i == 1 || i > 1 && dice.IntN(3) == 0) {
			entrant.Team = 1
		}
		if err := s.Enter(entrant); err != nil {
			t.Fatal(err)
		}
	}
	if err := s.Begin(0, dice); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestEveryEntrantGetsExactlyOnePlace(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	for range 60 {
		for _, terms := range []Terms{{Format: Knockout}, {Format: TeamMatch, Double: dice.IntN(2) == 0}, {Format: Swiss, Rounds: 3}} {
			s := signedUp(t, terms, 2+dice.IntN(38), dice)
			disturb(t, s, dice)
			var placed []int
			for row, standing := range s.Standings() {
				if placed = append(placed, standing.Player); standing.Rank < 1 || standing.Rank > row+1 {
					t.Fatalf("%s: row %d has the place %d", s.Format, row+1, standing.Rank)
				}
			}
			if slices.Sort(placed); len(placed) != len(s.Entrants) || len(slices.Compact(placed)) != len(s.Entrants) {
				t.Fatalf("%s: of %d entrants these are placed: %v", s.Format, len(s.Entrants), placed)
			}
		}
	}
}

func TestAKnockoutHalvesItsField(t *testing.T) {
	dice := rand.New(rand.NewPCG(2, 2))
	for entrants := 2; entrants <= 128; entrants += 1 + entrants/8 {
		s := signedUp(t, Terms{Format: Knockout}, entrants, dice)
		disturb(t, s, dice)
		for row, standing := range s.Standings() {
			if want := 1 + (1<<bits.Len(uint(row)))/2; standing.Rank != want {
				t.Fatalf("of %d entrants, row %d has the place %d, want %d", entrants, row+1, standing.Rank, want)
			}
		}
	}
}

func TestWhoGoesThrough(t *testing.T) {
	first := func(r chess.Result) Game { return Game{Players: pairing.Pair{0, 1}, Result: r} }
	replay := func(r chess.Result) Game { return Game{Players: pairing.Pair{1, 0}, Result: r, Replay: true} }
	for name, c := range map[string]struct {
		tie  tie
		want int
	}{
		"an upset":           {tie{first(chess.BlackWins)}, 1},
		"a draw":             {tie{first(chess.Draw)}, pairing.Nobody},
		"a corrected draw":   {tie{{Players: pairing.Pair{0, 1}, Result: chess.Draw, Corrected: true}}, 0},
		"two draws":          {tie{first(chess.Draw), replay(chess.Draw)}, 0},
		"a replay's upset":   {tie{first(chess.Draw), replay(chess.WhiteWins)}, 1},
		"a win each":         {tie{first(chess.BlackWins), replay(chess.BlackWins)}, 0},
		"a forfeit by both":  {tie{first(chess.NoResult)}, 0},
		"a replay under way": {tie{first(chess.BlackWins), replay("")}, pairing.Nobody},
	} {
		if got := c.tie.winner(); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}

func TestAWeeklyEventKeepsItsLocalHour(t *testing.T) {
	for _, zone := range []phrase.Zone{"Europe/Berlin", "Australia/Sydney"} {
		// Both zones skip this hour on one Sunday of the year, and have it twice on another.
		e, shifted := New(1, Terms{Weekly: true, Zone: zone, Start: time.Date(2027, 1, 3, 2, 30, 0, 0, zone.Location())}, time.Time{}), 0
		for week := range 52 {
			e.End(Completed)
			next, recurs := e.Next(e.Start.Add(time.Duration(week%3-1) * time.Hour)) // Some are played early.
			local := next.Start.In(zone.Location())
			if gap := next.Start.Sub(e.Start).Hours(); !recurs || gap < 167 || gap > 169 {
				t.Fatalf("%v: after %v comes %v", zone, e.Start, local)
			}
			if e = next; local.Format("Mon 15:04") != "Sun 02:30" {
				shifted++
			}
		}
		if shifted != 1 {
			t.Errorf("%v: %d weeks have another hour, want only the one that lacks it", zone, shifted)
		}
	}
}
