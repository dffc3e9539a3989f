package search

import (
	"slices"
	"strings"
	"testing"

	"chessbot/chess"
	"chessbot/chess/chesstest"
)

// Each best move would be a bad one in ordinary chess.
func TestTheOtherWaysToWinAreFound(t *testing.T) {
	for _, c := range []struct {
		rules     chess.Rules
		fen, best string
		moves     int
	}{
		{chess.ThreeCheck, "6k1/5ppp/8/3q4/7Q/8/1r3PPP/6K1 w - - 0 1 +2+2", "Qxh7# Qd8#", 1},
		{chess.KingOfTheHill, "8/8/5k2/8/1p6/3K4/8/3q3R w - - 0 1", "Ke4#", 1},
		{chess.Antichess, "8/8/8/8/8/8/r7/1R6 w - - 0 1", "Ra1 Rb2", 1},
	} {
		g := chesstest.Game(t, c.rules, c.fen, "")
		line := New(1<<20).Search(t.Context(), g, Limits{Nodes: 20_000}).Lines[0]
		got := g.Position().SAN(line.Moves[0])
		if MateIn(line.Score) != c.moves || !slices.Contains(strings.Fields(c.best), got) {
			t.Errorf("%v in %s: got %s with the score %d, want %s", c.rules, c.fen, got, line.Score, c.best)
		}
	}
}
