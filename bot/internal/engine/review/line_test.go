package review

import (
	"testing"

	"chessbot/chess"
	"chessbot/chess/chesstest"
)

func TestALineDoesNotStopInAnExchange(t *testing.T) {
	g := chesstest.Game(t, chess.Standard, "3r2k1/q2r1pp1/7p/3n4/8/3R3P/3R1PP1/3Q2K1 w - - 0 1", "Rxd5 Rxd5 Rxd5 Rxd5 Qxd5 Kh7 Kh2")
	var line []chess.Move
	for _, m := range g.All() {
		line = append(line, m)
	}
	if got := len(Settled(g.Start(), line, 4)); got != 5 {
		t.Errorf("the line has %d plies, want all five captures and no more", got)
	}
}
