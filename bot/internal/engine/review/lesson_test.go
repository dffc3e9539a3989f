package review

import (
	"testing"

	"chessbot/bot/internal/engine/tactic"
	"chessbot/chess"
	"chessbot/chess/chesstest"
)

func TestAnUndefendedPieceIsNamedAlthoughPawnsComeBack(t *testing.T) {
	g := chesstest.Game(t, chess.Standard, "6k1/p5pp/8/6N1/8/8/6PP/R5K1 w - - 0 1", "Nxh7 Kxh7 Rxa7 Kg6")
	var moves []chess.Move
	for _, m := range g.All() {
		moves = append(moves, m)
	}
	l := lessonOf(tactic.After(g.Start(), moves[0], moves[1:]), 100)
	if l.Won.Role != chess.Knight || len(l.Tactics) != 1 || l.Tactics[0].Kind != tactic.Hanging {
		t.Errorf("it wins %v by %v, want the undefended knight", l.Won, l.Tactics)
	}
}
