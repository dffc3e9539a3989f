package opening

import (
	"testing"

	"chessbot/chess"
	"chessbot/chess/chesstest"
)

func TestLast(t *testing.T) {
	for moves, want := range map[string]Opening{
		"":                               {},
		"e4 e5 Nf3 Nc6 Bb5 a6 h4 h5":     {"C70", "Ruy Lopez: Morphy Defense", 6},
		"Nf3 Nc6 e4 a6 Bb5 e5":           {"C70", "Ruy Lopez: Morphy Defense", 6},
		"e4 e5 Nf3 Nc6 Bb5 Nf6 O-O Nxe4": {"C67", "Ruy Lopez: Berlin Defense, Rio Gambit Accepted", 8},
	} {
		if got, _ := Last(chesstest.Game(t, chess.Standard, "", moves)); got != want {
			t.Errorf("%s: got %+v, want %+v", moves, got, want)
		}
	}
	if got, named := Last(chesstest.Game(t, chess.Capture, "", "e4 e5")); named {
		t.Errorf("a capture game is named %s", got.Name)
	}
	if len(loadList().names) < 3300 {
		t.Errorf("only %d positions are named", len(loadList().names))
	}
}
