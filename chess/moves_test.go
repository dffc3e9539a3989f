package chess_test

import (
	"slices"
	"testing"

	"chessbot/chess"
)

// Stockfish's "go perft" gives the same standard and 960 counts.
func TestPerft(t *testing.T) {
	for _, c := range []struct {
		rules chess.Rules
		fen   string
		depth int
		paths uint64
	}{
		{chess.Standard, opening, 0, 1},
		{chess.Standard, opening, 5, 4_865_609},
		{chess.Standard, kiwipete, 4, 4_085_603},
		{chess.Standard, "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 6, 11_030_083},
		{chess.Standard, "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 4, 422_333},
		{chess.Standard, "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4, 2_103_487},
		{chess.Chess960, "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", 4, 326_672},
		{chess.Capture, opening, 4, 197_742},
		// Taking the king ends a path; White's other two moves have five answers each.
		{chess.Capture, "8/8/8/8/8/8/k7/K7 w - - 0 1", 2, 10},
	} {
		if got := position(t, c.rules, c.fen).Perft(c.depth); got != c.paths {
			t.Errorf("%v %s at depth %d: %d paths, want %d", c.rules, c.fen, c.depth, got, c.paths)
		}
	}
}

func TestGeneratingAllocatesNothing(t *testing.T) {
	p, room := position(t, chess.Standard, kiwipete), make([]chess.Move, 0, 256)
	if n := testing.AllocsPerRun(10, func() { p.AppendMoves(room); p.Perft(3) }); n != 0 {
		t.Errorf("%v allocations, want none", n)
	}
}

func TestAppendCaptures(t *testing.T) {
	p := position(t, chess.Standard, "4k3/1P6/8/3pP3/8/2N5/8/4K2R w K d6 0 2")
	var got []string
	for _, m := range p.AppendCaptures(nil) {
		got = append(got, p.SAN(m))
	}
	slices.Sort(got)
	if want := []string{"Nxd5", "b8=B", "b8=N", "b8=Q+", "b8=R+", "exd6"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func BenchmarkPerft(b *testing.B) {
	for _, c := range []struct {
		name, fen string
		depth     int
	}{{"start", opening, 6}, {"kiwipete", kiwipete, 5}} {
		b.Run(c.name, func(b *testing.B) {
			p, paths := position(b, chess.Standard, c.fen), uint64(0)
			for b.Loop() {
				paths += p.Perft(c.depth)
			}
			b.ReportMetric(float64(paths)/1e6/b.Elapsed().Seconds(), "Mpaths/s")
		})
	}
}
