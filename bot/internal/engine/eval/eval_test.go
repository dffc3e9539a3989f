package eval

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"chessbot/chess"
	"chessbot/chess/chesstest"
)

func boardOf(p chess.Position) *Board {
	b := new(Board)
	b.Load(p)
	return b
}

// mirrored swaps the colours of a position that has no castling or en passant.
func mirrored(t *testing.T, p chess.Position) chess.Position {
	fields := strings.Fields(p.FEN())
	ranks := strings.Split(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r ^ ' '
		}
		return r
	}, fields[0]), "/")
	slices.Reverse(ranks)
	return chesstest.Game(t, chess.Capture, strings.Join(ranks, "/")+" "+p.Turn().Other().String()[:1]+" - -", "").Position()
}

func TestTheEvaluationFavoursNoColourAndItsCacheChangesNothing(t *testing.T) {
	dice, evaluator := rand.New(rand.NewPCG(1, 1)), new(Evaluator)
	for range 300 {
		p := chesstest.Random(dice, chess.Capture, dice.IntN(200)).Position()
		_, uncached := Explain(boardOf(p))
		if a, b := evaluator.Evaluate(boardOf(p)), evaluator.Evaluate(boardOf(mirrored(t, p))); a != b || a != uncached {
			t.Fatalf("%s: %d, mirrored %d, without the cache %d", p.FEN(), a, b, uncached)
		}
	}
}

func TestABoardFollowsItsMoves(t *testing.T) {
	dice := rand.New(rand.NewPCG(2, 1))
	for round := range 200 {
		p := chesstest.Random(dice, chess.Rules(round%3), dice.IntN(120)).Position()
		for _, m := range p.AppendMoves(nil) {
			var next Board
			boardOf(p).PlayInto(&next, m)
			if next != *boardOf(p.Play(m)) {
				t.Fatalf("%s in %s", p.SAN(m), p.FEN())
			}
		}
	}
}

func TestKingAndPawn(t *testing.T) {
	for fen, want := range map[string]bool{
		"4k3/8/4K3/4P3/8/8/8/8 w - -": true,
		"8/4k3/8/4K3/4P3/8/8/8 w - -": false,
		"8/4k3/8/4K3/4P3/8/8/8 b - -": true,
		"k7/8/K7/P7/8/8/8/8 w - -":    false,
		"7k/8/8/P7/8/8/8/K7 b - -":    true,
	} {
		if got := pawnWins(boardOf(chesstest.Game(t, chess.Standard, fen, "").Position()), chess.White); got != want {
			t.Errorf("%s: got %v", fen, got)
		}
	}
}
