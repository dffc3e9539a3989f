package level

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"chessbot/chess"
	"chessbot/chess/chesstest"
)

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

func choose(t *testing.T, turn Turn) chess.Move {
	return turn.Choose(t.Context(), turn.NewSearcher()).Moves[0]
}

func TestEveryLevelMovesLegally(t *testing.T) {
	dice := seeded(1)
	for _, rules := range chess.AllRules() {
		games := []*chess.Game{chesstest.Random(dice, rules, 30), chesstest.Random(dice, rules, 300)}
		for _, fen := range []string{
			"R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -",
			"nnnnknnn/nnnqqnnn/pppppppp/8/8/PPPPPPPP/BBBBBBBB/RRRRKRRR b - -",
			"7k/8/8/8/8/8/r7/7K w - - 149 200",
		} {
			games = append(games, chesstest.Game(t, rules, fen, ""))
		}
		for _, g := range games {
			for _, level := range []Level{1, Weakest, 1500, Strongest, 4, 5, 6, 7, Max} {
				m := choose(t, Turn{Game: g, Level: level, Vary: true, Time: 5 * time.Millisecond, Dice: dice})
				if !slices.Contains(g.Position().AppendMoves(nil), m) {
					t.Errorf("level %d under %v in %s", level, rules, g.Position().FEN())
				}
			}
		}
	}
}

func TestOnlyAnOrdinaryOpeningVaries(t *testing.T) {
	for vary, several := range map[bool]bool{true: true, false: false} {
		first := map[chess.Move]bool{}
		for seed := range 12 {
			first[choose(t, Turn{Game: chesstest.Game(t, chess.Standard, "", ""), Level: 4, Vary: vary, Dice: seeded(seed)})] = true
		}
		if (len(first) > 1) != several {
			t.Errorf("with Vary %v: %d first moves", vary, len(first))
		}
	}
}

// play has two levels play a game out, or for so many plies.
func play(t *testing.T, g *chess.Game, levels [2]Level, plies, seed int) chess.Result {
	for dice := seeded(seed); g.Plies() < plies; {
		if err := g.Play(choose(t, Turn{Game: g, Level: levels[g.Position().Turn()], Dice: dice})); err != nil {
			break
		}
		if outcome, over := g.Outcome(); over {
			return outcome.Result
		}
	}
	return chess.NoResult
}

func TestLevel2FinishesWithARook(t *testing.T) {
	for _, rules := range []chess.Rules{chess.Standard, chess.Capture} {
		if got := play(t, chesstest.Game(t, rules, "8/8/3k4/8/8/8/8/R6K w - -", ""), [2]Level{2, 4}, 100, 1); got != chess.WhiteWins {
			t.Errorf("%v: got %s", rules, got)
		}
	}
}

func TestLevel3BeatsLevel1(t *testing.T) {
	for _, rules := range chess.AllRules() {
		if got := play(t, chesstest.Game(t, rules, "", ""), [2]Level{1, 3}, 200, 1); got != chess.BlackWins {
			t.Errorf("%v: got %s", rules, got)
		}
	}
}

func TestSteps(t *testing.T) {
	for _, c := range [][3]Level{{600, 0, 800}, {700, 600, 900}, {3, 1600, 2000}, {2100, 1900, 2200}, {2200, 2000, 4}, {4, 2200, 5},
		{8, 7, 0}} {
		if next, exists := c[0].Weaker(); exists != (c[1] != 0) || exists && next != c[1] {
			t.Errorf("below %d is %d (%v), want %d", c[0], next, exists, c[1])
		}
		if next, exists := c[0].Stronger(); exists != (c[2] != 0) || exists && next != c[2] {
			t.Errorf("above %d is %d (%v), want %d", c[0], next, exists, c[2])
		}
	}
}

func TestOfferedNumbers(t *testing.T) {
	for number, want := range map[int]Level{1: 800, 2: 1200, 3: 1800, 4: 4, 600: 600, 2200: 2200, 0: 0, 9: 0, 500: 0, 1250: 0, 2300: 0} {
		if got, offered := Of(number); offered != (want != 0) || offered && got != want {
			t.Errorf("%d gives %d (%v), want %d", number, got, offered, want)
		}
	}
}

func TestAWeakRatingErrsAsPeopleDo(t *testing.T) {
	count := func(fen, moves, san string) (n int) {
		g := chesstest.Game(t, chess.Standard, fen, moves)
		for seed := range 100 {
			if g.Position().SAN(choose(t, Turn{Game: g, Level: 900, Vary: fen == "", Dice: seeded(seed)})) == san {
				n++
			}
		}
		return n
	}
	const open = "r1bqkbnr/pppp1ppp/2n5/4p3/4P2Q/8/PPPP1PPP/RNB1KBNR w KQkq - 0 9"
	if n := count(open, "", "Qxh7"); n > 0 {
		t.Errorf("its queen took a guarded pawn %d times in 100", n)
	}
	if n := count(open, "Qxd8", "Kxd8") + count(open, "Qxd8", "Nxd8"); n < 95 {
		t.Errorf("it took the queen back %d times in 100", n)
	}
	if e4, d4 := count("", "", "e4"), count("", "", "d4"); e4+d4 < 80 || min(e4, d4) < 15 {
		t.Errorf("it opened with e4 %d times in 100, and with d4 %d times", e4, d4)
	}
}

// BenchmarkRatedMove has the costliest cases: a crowded middlegame, and the search that mates a bare king.
func BenchmarkRatedMove(b *testing.B) {
	for name, fen := range map[string]string{
		"middlegame": "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", "finish": "8/8/3k4/8/8/8/8/R6K w - -",
	} {
		for _, rating := range []Level{Weakest, 1400, 1900, Strongest} {
			b.Run(fmt.Sprint(name, "/", rating), func(b *testing.B) {
				for turn := (Turn{Game: chesstest.Game(b, chess.Standard, fen, ""), Level: rating, Dice: seeded(1)}); b.Loop(); {
					turn.Choose(b.Context(), turn.NewSearcher())
				}
			})
		}
	}
}
