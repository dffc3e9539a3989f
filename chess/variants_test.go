package chess_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"chessbot/chess"
	"chessbot/chess/chesstest"
)

// The counts agree with Fairy-Stockfish's.
func TestPathCountsOfTheVariants(t *testing.T) {
	for _, c := range []struct {
		rules chess.Rules
		fen   string
		depth int
		want  uint64
	}{
		{chess.ThreeCheck, "r3k2r/ppp2p1p/8/3q4/3Q4/8/PPP2P1P/R3K2R w KQkq - 1+2 0 9", 4, 1606730},
		{chess.KingOfTheHill, "r7/pp3p2/4k3/8/2n5/5K2/PP6/7R w - - 0 1", 4, 305725},
		{chess.Antichess, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1", 5, 2732672},
		{chess.Antichess, "1n2k2k/P4p2/8/4P3/2p5/8/1P4p1/K6R w - - 0 1", 6, 105910},
	} {
		if got := chesstest.Game(t, c.rules, c.fen, "").Position().Perft(c.depth); got != c.want {
			t.Errorf("%v in %s: got %d, want %d", c.rules, c.fen, got, c.want)
		}
	}
}

func TestEndingsOfTheVariants(t *testing.T) {
	for _, c := range []struct {
		rules            chess.Rules
		fen, moves, want string
	}{
		{chess.ThreeCheck, "", "e4 e5 Bc4 Nc6 Bxf7 Kxf7 Qh5 g6 Qxg6", "Qxg6# 1-0 third_check"},
		{chess.ThreeCheck, "6k1/5ppp/8/8/8/8/8/R3K3 w - - 1+3 0 1", "Ra8", "Ra8# 1-0 checkmate"},
		{chess.ThreeCheck, "4k3/8/8/8/4N3/8/8/4R1K1 w - - 0 1 +1+0", "Nf6", "Nf6+ * "},
		{chess.ThreeCheck, "7k/8/8/8/8/8/1n6/K7 w - - 0 1 +2+2", "Kxb2", "Kxb2 1/2-1/2 insufficient_material"},
		{chess.ThreeCheck, "7k/8/8/8/8/8/1n6/KN6 w - -", "Kxb2", "Kxb2 * "},
		{chess.KingOfTheHill, "7k/8/8/8/8/3K4/8/8 w - - 149 90", "Ke4", "Ke4# 1-0 king_on_the_hill"},
		{chess.KingOfTheHill, "7k/8/8/8/8/8/8/K7 w - -", "Kb2", "Kb2 * "},
		{chess.Antichess, "r7/8/8/8/8/8/8/1R6 w - -", "Ra1 Rxa1", "Rxa1# 1-0 no_pieces_left"},
		{chess.Antichess, "8/8/p7/8/P7/8/8/7R w - -", "a5", "a5# 0-1 cannot_move"},
		{chess.Antichess, "8/P7/8/8/8/8/6K1/4K2k b - -", "Kxg2 a8=K", "a8=K * "},
		{chess.Antichess, "k7/8/8/8/8/8/6K1/4K3 w - -", "Kg1", "Kg1 * "},
		{chess.Antichess, "7b/8/8/3p4/8/8/2n5/1B6 w - -", "Bxc2", "Bxc2 * "},
		{chess.Antichess, "7b/8/8/4p3/4P3/8/2n5/1B6 w - -", "Bxc2", "Bxc2 1/2-1/2 insufficient_material"},
	} {
		g := chesstest.Game(t, c.rules, c.fen, c.moves)
		before, last, _ := g.Last()
		if outcome, _ := g.Outcome(); fmt.Sprint(before.SAN(last), " ", outcome.Result, " ", outcome.Cause) != c.want {
			t.Errorf("%v, %s: got %s and %v, want %s", c.rules, c.moves, before.SAN(last), outcome, c.want)
		}
	}
}

func TestOfTwoLastKnightsOnlyOneCanBeLost(t *testing.T) {
	p := chesstest.Game(t, chess.Antichess, "7n/8/8/8/8/8/8/N7 w - -", "").Position()
	if !p.CanWin(chess.White) || p.CanWin(chess.Black) {
		t.Errorf("White can win: %v, and Black: %v", p.CanWin(chess.White), p.CanWin(chess.Black))
	}
}

func TestEveryRuleSetReadsWhatItWrites(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	for _, rules := range slices.Repeat(chess.AllRules(), 20) {
		g := chesstest.Random(dice, rules, 150)
		for p, m := range g.All() {
			read, err := chess.ParseFEN(rules, p.FEN())
			if err != nil || read.Hash() != p.Hash() {
				t.Fatalf("%v: %s is read as %s (%v)", rules, p.FEN(), read.FEN(), err)
			}
			notation, _ := chess.ParseMove(p.SAN(m))
			if got, err := chess.NewGame(p).Resolve(notation); got != m {
				t.Fatalf("%v: %s in %s is read as %s (%v)", rules, p.SAN(m), p.FEN(), p.UCI(got), err)
			}
		}
	}
}
