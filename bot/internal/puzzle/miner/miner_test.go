package miner

import (
	"strings"
	"testing"

	"chessbot/bot/internal/puzzle"
	"chessbot/chess"
	"chessbot/chess/chesstest"
)

func TestWhatIsMined(t *testing.T) {
	for _, c := range []struct {
		rules            chess.Rules
		fen, moves, want string
	}{
		{chess.Standard, "", "e4 e5 Bc4 Nc6 Qh5 Nf6 Qe2", "g8f6 h5f7 · mate mateIn1 oneMove opening · missed"},
		{chess.Capture, "", "e4 f6 Qh5 a6 Qxe8", "a7a6 h5e8 · mate oneMove opening"},
		{chess.Standard, "q4k2/pp3ppp/8/3N4/8/8/PP2PPPP/5BK1 b - -", "Ke8", "f8e8 d5c7"},
		{chess.Standard, "", "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6", ""},
		// Either of two pieces could take the queen.
		{chess.Standard, "", "d4 e6 Nf3 Qg5", ""},
	} {
		got := ""
		for _, find := range New(30_000).Mine(t.Context(), chesstest.Game(t, c.rules, c.fen, c.moves), func() {}) {
			got += find.Puzzle.Moves + " · " + find.Puzzle.Themes + map[bool]string{true: " · missed"}[find.Missed]
		}
		if !strings.HasPrefix(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", c.moves, got, c.want)
		}
	}
}

func TestThemes(t *testing.T) {
	for row, want := range map[[2]string]string{
		{"r3k3/8/8/3N4/8/8/8/4K3 w - -", "d5c7 e8d7 c7a8"}:    "advantage endgame fork short",
		{"4k2r/8/8/8/8/8/8/R3K3 w - -", "a1a8 e8e7 a8h8"}:     "advantage endgame rookEndgame short skewer",
		{"4k3/8/8/8/4N3/8/8/4RK2 w - -", "e4f6"}:              "advantage discoveredAttack discoveredCheck doubleCheck endgame oneMove",
		{"5r1k/6pp/7N/3Q4/8/8/8/6K1 w - -", "d5g8 f8g8 h6f7"}: "endgame mate mateIn2 sacrifice short",
	} {
		g, solution, err := puzzle.Puzzle{Rules: chess.Standard, FEN: row[0], Moves: puzzle.NoMove + " " + row[1]}.Replay()
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(Themes(g, solution), " "); got != want {
			t.Errorf("%s: got %s, want %s", row[1], got, want)
		}
	}
}

// After 23... Ne2+ 24. Kh1, both Nxc3 and Nh5 win.
func TestAPuzzleWithTwoWinningAnswersIsLeftOut(t *testing.T) {
	g := chesstest.Game(t, chess.Standard, "r2qk3/4br1p/1p1p1np1/p1pPp3/P1Pn3P/1P4P1/1B3PBN/2QR1RK1 w q - 0 23", "Qc3 h6")
	for _, find := range New(UsualEffort).Mine(t.Context(), g, func() {}) {
		if strings.Contains(find.Puzzle.Moves, "e2c3") {
			t.Errorf("got %+v", find)
		}
	}
}
