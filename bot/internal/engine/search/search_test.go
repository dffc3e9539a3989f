package search

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"chessbot/bot/internal/engine/eval"
	"chessbot/chess"
	"chessbot/chess/chesstest"
)

func TestBestMoves(t *testing.T) {
	for _, c := range []struct {
		rules            chess.Rules
		fen, moves, want string
		least            Score
	}{
		{chess.Standard, "5r1k/6pp/7N/3Q4/8/8/5PPP/6K1 w - -", "", "Qg8+", Won - 3},
		{chess.Standard, "q3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w - -", "", "Nc7+", -100},
		{chess.Standard, "5k2/8/8/8/1P6/8/8/3K4 w - -", "", "Kc2", 500},
		{chess.Standard, "8/5P1k/5K2/8/8/8/8/8 w - -", "", "f8=R", Won - 3},
		{chess.Chess960, "3k4/8/8/8/8/8/1r6/R3K3 w Q -", "", "O-O-O+", 500},
		{chess.Capture, "3r2k1/5ppp/1b6/Q7/8/8/5PPP/3K4 b - -", "", "Rxd1", Won - 1},
		// The side that is lost repeats the position a third time.
		{chess.Standard, "4k3/8/8/8/8/8/8/Q3K3 w - -", "Qa2 Ke7 Qa1 Ke8 Qa2 Ke7 Qa1", "Ke8", 0},
	} {
		g := chesstest.Game(t, c.rules, c.fen, c.moves)
		best := New(1<<20).Search(t.Context(), g, Limits{Nodes: 30_000}).Lines[0]
		if got := g.Position().SAN(best.Moves[0]); got != c.want || best.Score < c.least {
			t.Errorf("%s: got %s at %d, want %s at %d or more", c.fen, got, best.Score, c.want, c.least)
		}
	}
}

func TestLinesAreLegalDistinctSortedAndRepeatable(t *testing.T) {
	dice, s := rand.New(rand.NewPCG(1, 1)), New(1<<16)
	for round := range 45 {
		g, limits := chesstest.Random(dice, chess.Rules(round%3), dice.IntN(200)), Limits{Nodes: 3000, Lines: 3}
		s.Clear()
		result := s.Search(t.Context(), g, limits)
		s.Clear()
		if !reflect.DeepEqual(result, s.Search(t.Context(), g, limits)) {
			t.Fatalf("%s: two searches differ", g.Position().FEN())
		}
		for i, line := range result.Lines {
			if i > 0 && (line.Score > result.Lines[i-1].Score || line.Moves[0] == result.Lines[i-1].Moves[0]) {
				t.Fatalf("%s: %+v", g.Position().FEN(), result.Lines)
			}
			p := g.Position()
			for _, m := range line.Moves {
				if !slices.Contains(p.AppendMoves(nil), m) {
					t.Fatalf("%s: an illegal move in %+v", g.Position().FEN(), line)
				}
				p = p.Play(m)
			}
		}
	}
}

func TestASearchThatIsCutShortKeepsItsContinuation(t *testing.T) {
	dice, s := rand.New(rand.NewPCG(2, 2)), New(1<<16)
	for range 60 {
		g := chesstest.Random(dice, chess.Standard, 16)
		var finished, cut Line
		s.Clear()
		s.Search(t.Context(), g, Limits{Nodes: 8000, Progress: func(r Result) { finished, cut = cut, r.Lines[0] }})
		if len(finished.Moves) > 1 && slices.Equal(cut.Moves, finished.Moves[:1]) {
			t.Fatalf("%s: %+v has become %+v", g.Position().FEN(), finished, cut)
		}
	}
}

func TestExchanges(t *testing.T) {
	const fen = "3r2k1/3r4/2p5/3p4/1n2P3/P7/3R4/3Q2K1 w - -"
	for move, gain := range map[string]Score{"axb4": 320, "exd5": 0, "Rxd5": -400, "Kh1": 0} {
		before, m, _ := chesstest.Game(t, chess.Standard, fen, move).Last()
		var b eval.Board
		b.Load(before)
		if !wins(&b, m, gain) || wins(&b, m, gain+1) {
			t.Errorf("%s does not gain exactly %d", move, gain)
		}
	}
}
