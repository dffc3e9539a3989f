package review

import (
	"math"
	"slices"
	"strings"
	"testing"

	"chessbot/bot/internal/engine/search"
	"chessbot/chess"
	"chessbot/chess/chesstest"
)

// scripted reviews a game by an engine that gives White these scores, and never likes the move played.
func scripted(g *chess.Game, scores ...search.Score) Review {
	var played []chess.Move
	for _, m := range g.All() {
		played = append(played, m)
	}
	r, _ := Of(g, func(sofar *chess.Game, _ Query) (search.Line, bool) {
		p, ply := sofar.Position(), sofar.Plies()
		moves := p.AppendMoves(nil)
		if ply < len(played) && moves[0] == played[ply] {
			slices.Reverse(moves)
		}
		return search.Line{Moves: moves[:1], Score: scores[min(ply, len(scores)-1)] * search.Score(1-2*int(p.Turn()))}, true
	})
	return r
}

func TestWhatIsNamed(t *testing.T) {
	const pawns, mate = "4k3/pppp4/8/8/8/8/PPPP4/4K3 w - -", search.Won - 5
	for _, c := range []struct {
		fen, moves string
		scores     []search.Score
		want       string
	}{
		{pawns, "a3 a6 b3 b6", []search.Score{0, -50, 10, -110, 70}, "b6 blunder, b3 mistake, a6 inaccuracy"},
		{pawns, "a3", []search.Score{-750, -mate}, "a3 mistake"},
		{pawns, "a3", []search.Score{-1500, -mate}, ""},
		{pawns, "a3", []search.Score{mate, 600}, "a3 blunder"},
		{"", "e4 e6 h4 Na6", []search.Score{0, 0, 300, 300, 600}, "Na6 mistake"},
		{"8/8/8/4k3/8/8/8/R3K3 b - -", "Kd5", []search.Score{100, 600}, ""},
		{"7k/6p1/8/8/8/8/8/K3R3 w - -", "Re8 Kh7", []search.Score{0, 0, 500}, ""},
		{"k7/8/1K6/8/8/8/8/6RR w - -", "Rh2", []search.Score{mate, mate}, "Rh2 blunder"},
		{"4k3/8/8/8/8/8/P7/Q3K3 w - - 99 80", "Qb1", []search.Score{900, 900}, "Qb1 blunder"},
	} {
		var got []string
		for _, f := range scripted(chesstest.Game(t, chess.Standard, c.fen, c.moves), c.scores...).Costliest(chess.White, chess.Black) {
			got = append(got, f.Position.SAN(f.Played)+" "+string(f.Class))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s in %s: got %v, want %s", c.moves, c.fen, got, c.want)
		}
	}
}

func TestAccuracy(t *testing.T) {
	// White's only move loses 26.5 points of chances: 103.1668·exp(−0.04354415·26.5) − 2.1669.
	got := scripted(chesstest.Game(t, chess.Standard, "", "f3 e5"), 0, -300, -300).Accuracy
	if math.Abs(got[chess.White]-30.4) > 0.1 || got[chess.Black] != 100 {
		t.Errorf("got %v", got)
	}
}
func TestALineOfOneMoveIsContinued(t *testing.T) {
	// The engine answers exd5 with cxd5, but gives one move at a time.
	g := chesstest.Game(t, chess.Standard, "4k3/pp6/2pp4/8/4P3/8/PP3P2/4K3 b - -", "d5")
	replies := map[string]string{"d5": "exd5", "exd5": "cxd5"}
	r, _ := Of(g, func(sofar *chess.Game, _ Query) (search.Line, bool) {
		moves := sofar.Position().AppendMoves(nil)
		m := moves[slices.IndexFunc(moves, func(m chess.Move) bool { return sofar.Position().At(m.From()).Role == chess.King })]
		if before, last, moved := sofar.Last(); moved && replies[before.SAN(last)] != "" {
			_, m, _ = chesstest.Game(t, chess.Standard, sofar.Position().FEN(), replies[before.SAN(last)]).Last()
		}
		return search.Line{Moves: []chess.Move{m}, Score: 100}, true
	})
	if len(r.Faults) != 1 || r.Faults[0].Allowed.Gain != "" || len(r.Faults[0].Refutation.Moves) < 2 {
		t.Errorf("an even trade was judged as %+v", r.Faults)
	}
}
