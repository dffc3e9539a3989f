package tactic

import (
	"strings"
	"testing"

	"chessbot/chess"
	"chessbot/chess/chesstest"
)

func TestFind(t *testing.T) {
	for _, c := range []struct{ fen, moves, want string }{
		{"6k1/5ppp/2q5/3N4/8/8/8/6K1 w - -", "Ne7 Kf8 Nxc6", "fork by e7 of g8 c6"},
		{"4r1k1/5ppp/2q5/3N4/8/8/8/6K1 w - -", "Ne7 Rxe7 Kf2", ""},
		{"6k1/5ppp/2q5/3N4/8/8/8/6K1 w - -", "Ne7", ""},
		{"6k1/6pp/8/3q4/8/1P6/4B3/6K1 w - -", "Bc4 Kh8 Bxd5", "pin by c4 of d5 g8"},
		{"4k3/5p2/4n3/8/8/8/8/R5K1 w - -", "Re1 Kd8 Kf2", ""},
		{"r2k4/5R2/8/8/8/8/8/6K1 w - -", "Rf8 Kc7 Rxa8", "skewer by f8 of d8 a8"},
		{"3r2k1/5ppp/3b4/8/8/8/5PPP/3R2K1 b - -", "Bxh2 Kxh2 Rxd1", "discoveredAttack by d8 of d1"},
		{"4k3/8/8/8/4B3/8/8/4R1K1 w - -", "Bb7", "discoveredAttack by e1 of e8"},
		{"5k2/8/8/8/8/8/8/4K2R w K -", "O-O", ""},
		{"6k1/5ppp/8/8/8/8/8/4R1K1 w - -", "Re8", "backRankMate by e8 of g8"},
		{"6k1/8/6K1/8/8/8/8/4R3 w - -", "Re8", ""},
		{"6k1/8/8/8/7q/5N2/8/6K1 w - -", "Nxh4", "hangingPiece by f3 of h4"},
		{"6k1/8/8/6p1/7q/5N2/8/6K1 w - -", "Nxh4", ""},
		{"8/ppk5/1bp5/8/1PP5/2B2P2/8/3K4 w - -", "c5 Kd7 cxb6", "trappedPiece by c5 of b6"},
	} {
		g := chesstest.Game(t, chess.Standard, c.fen, c.moves)
		line := Line{Start: g.Start()}
		for _, m := range g.All() {
			line.Moves = append(line.Moves, m)
		}
		var got []string
		for _, found := range Find(line) {
			got = append(got, string(found.Kind), "by", found.By.Square.String(), "of")
			for _, target := range found.Targets {
				got = append(got, target.Square.String())
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s in %s: got %q, want %q", c.moves, c.fen, got, c.want)
		}
	}
}

func TestARecaptureWinsNoUndefendedPiece(t *testing.T) {
	g := chesstest.Game(t, chess.Standard, "3q1rk1/5ppp/8/8/8/8/5PPP/3Q2K1 w - -", "Qxd8 Rxd8")
	_, answer, _ := g.Last()
	g.Undo(1)
	before, played, _ := g.Last()
	if found := Find(After(before, played, []chess.Move{answer})); found != nil {
		t.Errorf("got %+v", found)
	}
}
