package level

import (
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
	for rules := range chess.Rules(3) {
		games := []*chess.Game{chesstest.Random(dice, rules, 30), chesstest.Random(dice, rules, 300)}
		for _, fen := range []string{
			"R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -",
			"nnnnknnn/nnnqqnnn/pppppppp/8/8/PPPPPPPP/BBBBBBBB/RRRRKRRR b - -",
			"7k/8/8/8/8/8/r7/7K w - - 149 200",
		} {
			games = append(games, chesstest.Game(t, rules, fen, ""))
		}
		for _, g := range games {
			for level := Min; level <= Max; level++ {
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
	for rules := range chess.Rules(3) {
		if got := play(t, chesstest.Game(t, rules, "", ""), [2]Level{1, 3}, 200, 1); got != chess.BlackWins {
			t.Errorf("%v: got %s", rules, got)
		}
	}
}
