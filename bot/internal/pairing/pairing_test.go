package pairing

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"chessbot/chess"
)

// playOut plays rounds of a Swiss with random results. With mishaps, some are forfeited or missed.
func playOut(tb testing.TB, dice *rand.Rand, players, rounds int, mishaps bool) Tournament {
	t := Tournament{Name: "Test", Planned: rounds + 1}
	for i := range players {
		t.Players = append(t.Players, Player{Number: i + 1, Name: fmt.Sprint("Émile ", i), Rating: 2500 - i})
	}
	outcomes := [][2]Outcome{{Won, Lost}, {Won, Lost}, {Lost, Won}, {Lost, Won}, {Drawn, Drawn}}
	if mishaps {
		outcomes = append(outcomes, [2]Outcome{ForfeitWon, ForfeitLost})
	}
	for range rounds {
		if p := &t.Players[dice.IntN(players)]; mishaps {
			p.Cells = append(p.Cells, Without(Excused))
		}
		pairs, err := t.Swiss(KeepColourRule)
		if err != nil {
			tb.Fatal(err)
		}
		for _, pair := range pairs {
			outcome := outcomes[dice.IntN(len(outcomes))]
			for side, i := range pair {
				if pair[1] != Nobody {
					t.Players[i].Cells = append(t.Players[i].Cells, Cell{pair[1-side], chess.Color(side), outcome[side]})
				} else if side == 0 {
					t.Players[i].Cells = append(t.Players[i].Cells, Without(Bye))
				}
			}
		}
	}
	return t
}

func TestASwissKeepsTheAbsoluteRulesAndSurvivesTRF(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	for range 30 {
		played := playOut(t, dice, 14+dice.IntN(20), 6, true)
		for _, p := range played.Players {
			met, colours := map[int]bool{}, ""
			for round, c := range p.Cells {
				freePoint := func(c Cell) bool { return !c.Outcome.Played() && c.Outcome.Points() == 1 }
				if met[c.Opponent] || c.Outcome == Bye && slices.ContainsFunc(p.Cells[:round], freePoint) {
					t.Fatalf("a second meeting or free point for number %d:\n%s", p.Number, played.TRF(nil))
				}
				if c.Outcome.Played() {
					met[c.Opponent], colours = true, colours+c.Colour.String()[:1]
				}
			}
			if len(p.Cells) != 6 || strings.Contains(colours, "www") || strings.Contains(colours, "bbb") {
				t.Fatalf("number %d has %s:\n%s", p.Number, colours, played.TRF(nil))
			}
		}
		if read, err := ReadTRF(strings.NewReader(played.TRF(played.SwissStandings()))); err != nil || !reflect.DeepEqual(read, played) {
			t.Fatalf("read back otherwise (%v):\n%s", err, played.TRF(nil))
		}
	}
}

// sheet makes a TRF of players' cells, such as "2w1 U".
func sheet(players ...string) string {
	text := "XXR 5\nXXC white1\n"
	for i, cells := range players {
		text += fmt.Sprintf("001 %4d%81s", i+1, "")
		for cell := range strings.FieldsSeq(cells) {
			if len(cell) == 1 {
				cell = "0-" + cell
			}
			text += fmt.Sprintf("  %4c %c %c", cell[0], cell[1], cell[2])
		}
		text += "\n"
	}
	return text
}

func TestPairings(t *testing.T) {
	for trf, want := range map[string]string{
		sheet("", "", "", "", ""):                        "[[0 2] [3 1] [4 -1]]",
		sheet("3w1", "4b1", "1b0", "2w0", "U"):           "[[4 0] [1 2] [3 -1]]",
		sheet("3w1", "4b1", "1b0", "2w0 Z", "U H"):       "[[1 0] [2 -1]]",
		sheet("2w1", "1b0"):                              "no legal pairing",
		sheet("2w+", "1b-"):                              "[[0 1]]",
		sheet("2w1 U U U 2b1", "1b0 Z Z Z 1w0"):          "no round is left",
		sheet("2w1", "1b="):                              "line 3: round 1 does not agree",
		sheet("7w1"):                                     "line 3: the opponent in round 1 is number 7",
		sheet("2x1", "1b0"):                              "line 3: round 1 is",
		sheet("", "", "") + "240 Z 001 0002\r\n999 what": "[[0 2]]",
		"": "no players",
	} {
		tournament, err := ReadTRF(strings.NewReader(trf))
		var pairs []Pair
		if err == nil {
			pairs, err = tournament.Swiss(KeepColourRule)
		}
		if got := fmt.Sprint(pairs, err); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s, for\n%s", got, want, trf)
		}
	}
}

func TestStandings(t *testing.T) {
	swiss, _ := ReadTRF(strings.NewReader(sheet("3w1 2b=", "4b1 1w=", "1b0 U", "2w0 Z")))
	if got, want := fmt.Sprint(swiss.SwissStandings()), "[{0 1 1.5 [1.5 2.5 1.75 1]} {1 2 1.5 [1.5 2 1.25 1]} {2 3 1 [1.5 2.5 1 1]} {3 4 0 [1.5 1.5 0 0]}]"; got != want {
		t.Errorf("got %s", got)
	}
	// The second and the third have beaten those level with them.
	robin, _ := ReadTRF(strings.NewReader(sheet("4w1 2w0 3b1", "3w0 1b1 4w1", "2b1 4b0 1w0", "1b0 3w1 2b0")))
	if got, want := fmt.Sprint(robin.RoundRobinStandings()), "[{1 1 2 [1 3 2]} {0 2 2 [0 2 2]} {3 3 1 [1 1 1]} {2 4 1 [0 2 1]}]"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestBerger(t *testing.T) {
	if got := fmt.Sprint(Berger(6, false)[:2]); got != "[[[0 5] [1 4] [2 3]] [[5 3] [4 2] [0 1]]]" {
		t.Errorf("got %s", got)
	}
	for players := 2; players <= 20; players++ {
		games, colours := map[Pair]bool{}, make([]string, players)
		for _, pair := range slices.Concat(Berger(players, true)...) {
			if pair[1] != Nobody {
				games[pair], colours[pair[0]], colours[pair[1]] = true, colours[pair[0]]+"w", colours[pair[1]]+"b"
			}
		}
		if all := strings.Join(colours, " "); len(games) != players*(players-1) || strings.Contains(all, "www") ||
			strings.Contains(all, "bbb") {
			t.Errorf("%d players have %d games, with %s", players, len(games), all)
		}
	}
}

func TestArena(t *testing.T) {
	white := []chess.Color{chess.White}
	for want, waiting := range map[string][]Waiter{
		"[[2 0] [1 3]]": {{0, 1, 1500, Nobody, white}, {1, 9, 1500, Nobody, nil}, {2, 2, 1500, Nobody, nil}, {3, 8, 1500, Nobody, white}},
		"[[0 1]]":       {{0, 1, 1500, Nobody, nil}, {1, 9, 1500, Nobody, nil}, {2, 2, 1500, Nobody, nil}},
		"[[0 2]]":       {{0, 1, 1500, 1, nil}, {1, 9, 1500, 0, nil}, {2, 2, 1500, Nobody, nil}},
		"[]":            {{0, 1, 1500, 1, nil}, {1, 2, 1500, Nobody, nil}},
	} {
		if got := fmt.Sprint(Arena(waiting, func() bool { return false })); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func FuzzTRF(f *testing.F) {
	f.Add(sheet("3w1 2b=", "4b1 1w=", "1b0 U", "2w0 Z", "H") + "240 Z 003 0002")
	f.Fuzz(func(t *testing.T, text string) {
		tournament, err := ReadTRF(strings.NewReader(text))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "line ") && !strings.Contains(err.Error(), "no players") {
				t.Errorf("no line is named in %q", err)
			}
			return
		}
		tournament.SwissStandings()
		pairs, _ := tournament.Swiss(KeepColourRule)
		seen := map[int]bool{}
		for _, pair := range pairs {
			if seen[pair[0]] || seen[pair[1]] {
				t.Errorf("somebody is paired twice in %v", pairs)
			}
			seen[pair[0]], seen[pair[1]] = true, true
		}
	})
}

// BenchmarkSwiss pairs an early round, whose brackets are the largest, and a late one.
func BenchmarkSwiss(b *testing.B) {
	for _, players := range []int{200, 1000} {
		for _, round := range []int{2, 3, 9} {
			b.Run(fmt.Sprintf("players=%d/round=%d", players, round), func(b *testing.B) {
				for t := playOut(b, rand.New(rand.NewPCG(1, 1)), players, round-1, false); b.Loop(); {
					if _, err := t.Swiss(KeepColourRule); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
