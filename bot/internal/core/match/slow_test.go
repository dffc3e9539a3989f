package match

import (
	"testing"
	"time"

	"chessbot/chess"
	"chessbot/chess/chesstest"
	"chessbot/storage"
)

func TestWhoCannotMate(t *testing.T) {
	for fen, want := range map[string][2]bool{
		"6Rk/8/7K/8/8/8/8/8 b - -":                  {true, true},
		"4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w - -":       {true, true},
		"4k3/8/8/p2p2p1/P2P4/8/8/4K3 w - -":         {false, false},
		"4k3/8/8/8/8/8/8/R3K3 w - -":                {false, true},
		"rnbqkbnr/8/8/8/8/8/PPPPPPPP/4K3 w - - 0 1": {false, false},
	} {
		if got := Examine(chesstest.Game(t, chess.Standard, fen, "").Position()).cannotMate; got != want {
			t.Errorf("%s: got %v, want %v", fen, got, want)
		}
	}
}

func TestAPauseStopsTheClockForItsLength(t *testing.T) {
	for script, want := range map[string]time.Duration{
		"2h, 1 pause, 2 pause, 71h":                        22 * time.Hour,
		"2h, 1 pause, 2 pause, 73h":                        21 * time.Hour,
		"1 pause, 2 pause, 70h, 1 d4, 3h":                  23 * time.Hour,
		"1 pause, 2 pause, 74h, 1 pause, 2 pause, 72h, 1h": 21 * time.Hour,
	} {
		m := between(t, storage.Clock{Time: 24 * time.Hour, PerMove: true})
		err := act(t, &m, "1 e4, 2 e5, "+script)
		if left := m.Left(m.Turn()); err != nil || left != want || m.Deadline(0).Since(m.Now) < want {
			t.Errorf("%s: %v left (%v), want %v", script, left, err, want)
		}
	}
}

func TestConditionalLines(t *testing.T) {
	for script, plies := range map[string]int{
		"1 if e5 Nf3, 2 e5":                            3,
		"1 if e5 Nf3 Nc6 Bb5, 2 e5, 2 Nc6":             5,
		"1 if e5 Nf3 Nc6 Bb5, 2 Nc6":                   2,
		"1 if e5 Nf3 Nc6 Bb5, 1 if e5 d4, 2 e5, 2 Nc6": 4,
		"1 if e5 Nf3, 1 undo, 2 undo, 1 e4, 2 e5":      2,
	} {
		m := between(t, storage.Clock{})
		if err := act(t, &m, "1 e4, "+script); err != nil || m.Play.Plies() != plies {
			t.Errorf("%s: %d plies (%v), want %d", script, m.Play.Plies(), err, plies)
		}
	}
}
