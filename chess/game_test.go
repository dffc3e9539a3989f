package chess_test

import (
	"strings"
	"testing"

	"chessbot/chess"
)

const thereAndBack = "Nf3 Nf6 Ng1 Ng8 "

func TestOutcomes(t *testing.T) {
	running := chess.Outcome{Result: chess.NoResult}
	drawn := func(cause chess.Cause) chess.Outcome { return chess.Outcome{Result: chess.Draw, Cause: cause} }
	for _, c := range []struct {
		rules      chess.Rules
		fen, moves string
		want       chess.Outcome
	}{
		{chess.Capture, opening, "f3 e5 g4 Qh4", running},
		{chess.Capture, opening, "f3 e5 g4 Qh4 a3 Qxe1", chess.Outcome{Result: chess.BlackWins, Cause: chess.KingCaptured}},
		{chess.Capture, "8/7p/8/7P/8/1p6/prpK4/kb6 w - - 0 1", "Kd1 h6 Kc1", chess.Outcome{Result: chess.BlackWins, Cause: chess.NoMoves}},
		{chess.Capture, opening, strings.Repeat(thereAndBack, 499), running},
		{chess.Capture, opening, "Nc3 d5 Nxd5 a6 " + strings.Repeat(thereAndBack, 499),
			chess.Outcome{Result: chess.WhiteWins, Cause: chess.PlyLimit}},
		{chess.Standard, opening, "f3 e5 g4 Qh4", chess.Outcome{Result: chess.BlackWins, Cause: chess.Checkmate}},
		{chess.Standard, "7k/8/8/6Q1/8/8/8/K7 w - - 0 1", "Qg6", drawn(chess.Stalemate)},
		{chess.Standard, "4k3/8/8/8/8/8/4r3/1N2K3 w - - 0 1", "Kxe2", drawn(chess.InsufficientMaterial)},
		{chess.Standard, "4kb2/8/8/8/8/8/4r3/2B1K3 w - - 0 1", "Kxe2", drawn(chess.InsufficientMaterial)},
		{chess.Standard, "2b1k3/8/8/8/8/8/4r3/2B1K3 w - - 0 1", "Kxe2", running},
		{chess.Standard, "1n2k3/8/8/8/8/8/4r3/1N2K3 w - - 0 1", "Kxe2", running},
		{chess.Standard, opening, strings.Repeat(thereAndBack, 4), drawn(chess.FivefoldRepetition)},
		{chess.Standard, "6k1/5ppp/8/8/8/8/P7/3QK3 w - - 149 99", "Kf1", drawn(chess.SeventyFiveMoves)},
		{chess.Standard, "6k1/5ppp/8/8/8/8/P7/3QK3 w - - 149 99", "Qd8", chess.Outcome{Result: chess.WhiteWins, Cause: chess.Checkmate}},
	} {
		g := played(t, c.rules, c.fen, c.moves)
		got, over := g.Outcome()
		if got != c.want || over == (got == running) {
			t.Errorf("%v %s after %.40q: got %v, want %v", c.rules, c.fen, c.moves, got, c.want)
		}
		if moves := g.Position().AppendMoves(nil); over && len(moves) > 0 && g.Play(moves[0]) == nil {
			t.Errorf("%s after %.40q: a move was played after the end", c.fen, c.moves)
		}
	}
}

func TestClaims(t *testing.T) {
	for _, c := range []struct {
		fen, moves string
		want       chess.Cause
	}{
		{opening, thereAndBack + "Nc3 Nc6 Nb1 Nb8", chess.ThreefoldRepetition},
		{opening, thereAndBack + "Nf3 Nf6", ""},
		{opening, "Nf3 Nf6 Rg1 Rg8 Rh1 Rh8 Rg1 Rg8 Rh1 Rh8", ""},                                              // the rights differ
		{opening, "e4 Nf6 e5 d5 Nf3 Nc6 Ng1 Nb8 Nf3 Nc6 Ng1 Nb8", ""},                                         // en passant was legal once
		{"7k/3p4/8/K3P2r/8/8/8/8 b - - 0 1", "d5 Ka4 Kg8 Ka5 Kh8 Ka4 Kg8 Ka5 Kh8", chess.ThreefoldRepetition}, // and here it never was
		{"6k1/5ppp/8/8/8/8/P7/3QK3 w - - 98 99", "Kf1", ""},
		{"6k1/5ppp/8/8/8/8/P7/3QK3 w - - 98 99", "Kf1 Kf8", chess.FiftyMoves},
	} {
		if got, _ := played(t, chess.Standard, c.fen, c.moves).Claim(); got != c.want {
			t.Errorf("%s after %s: got %q, want %q", c.fen, c.moves, got, c.want)
		}
	}
}

func TestScore(t *testing.T) {
	for fen, want := range map[string][2]float64{
		opening: {38, 38},
		"1kr5/p1pb4/1p2q3/8/5NQ1/5P1P/5PP1/4RK2 w - - 0 1": {19.5, 20},
		"4k3/2p3pp/2p5/2p5/P7/8/P7/4K3 w - - 0 1":          {1, 3.5},
		"4k3/p7/8/8/8/8/PP6/4K3 w - - 0 1":                 {2, 1},
	} {
		p := position(t, chess.Capture, fen)
		if got := [2]float64{p.Score(chess.White), p.Score(chess.Black)}; got != want {
			t.Errorf("%s: got %v, want %v", fen, got, want)
		}
	}
}

func TestBrokenStoredGamesAreRefused(t *testing.T) {
	for _, text := range []string{"", "standard;x;x;0;", "standard;" + opening + ";" + opening + ";2;BwwN",
		"standard;" + opening + ";" + opening + ";0;Bw"} {
		if new(chess.Game).UnmarshalText([]byte(text)) == nil {
			t.Errorf("%q was read", text)
		}
	}
}
