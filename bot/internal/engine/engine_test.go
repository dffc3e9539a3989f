package engine

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"chessbot/bot/internal/engine/level"
	"chessbot/bot/internal/engine/review"
	"chessbot/chess"
	"chessbot/chess/chesstest"
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func newEngine(t testing.TB, program string) *Engine {
	e := New(program, slog.New(slog.DiscardHandler))
	t.Cleanup(e.Close)
	return e
}

// scripted writes a UCI program that answers h7h5, and runs a command before each search.
func scripted(t *testing.T, beforeSearch string) string {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("needs a shell")
	}
	path := filepath.Join(t.TempDir(), "engine")
	script := fmt.Sprintf(`#!/bin/sh
while read -r word rest; do
	case $word in
	uci) echo uciok ;;
	go) %s; echo "bestmove h7h5$DISCORD_TOKEN" ;;
	esac
done`, beforeSearch)
	if err := os.WriteFile(path, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAFailingProgramIsReplaced(t *testing.T) {
	t.Setenv("DISCORD_TOKEN", "is-not-passed-on")
	defer func(usual time.Duration) { patience = usual }(patience)
	patience = 3 * time.Second
	move := func(program, fen string, l level.Level) string {
		g := chesstest.Game(t, chess.Standard, fen, "e4")
		return g.Position().SAN(newEngine(t, program).Move(t.Context(),
			level.Turn{Game: g, Level: l, Time: 20 * time.Millisecond, Dice: seeded(1)}).Moves[0])
	}
	for _, fault := range []string{"exit 1", "echo bestmove d8d2", "echo bestmove", "sleep 60"} {
		once := fmt.Sprintf(`if [ ! -e "$0.failed" ]; then : >"$0.failed"; %s; fi`, fault)
		if got := move(scripted(t, once), "", level.Max); got != "h5" {
			t.Errorf("after %q: got %s, want the second process's h5", fault, got)
		}
	}

	// Here the search finds a mate in one, which it does however little time it gets. The program does not.
	const mates, crowded = "r5k1/7p/8/8/8/8/4PPPP/6K1 w - -", "r5k1/7p/8/1NNNNNN1/1NNN4/8/1PPPPPPP/6K1 w - -"
	for name, got := range map[string]string{
		"nothing but nonsense": move(scripted(t, "echo bestmove e1e8"), mates, level.Max),
		"a lower level":        move(scripted(t, ":"), mates, 7),
		"a crowded board":      move(scripted(t, ":"), crowded, level.Max),
	} {
		if got != "Ra1#" {
			t.Errorf("with %s: got %s", name, got)
		}
	}
}

// programs are no UCI program and, if it is installed, Stockfish.
func programs(t testing.TB) map[string]string {
	path, err := exec.LookPath("stockfish")
	if err != nil {
		t.Log("stockfish is not on PATH, so only the built-in engine is tried")
		return map[string]string{"built-in": ""}
	}
	return map[string]string{"built-in": "", "stockfish": path}
}

func TestReviewFindsTheBlunder(t *testing.T) {
	g := chesstest.Game(t, chess.Chess960, "", "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7")
	for name, program := range programs(t) {
		r, err := newEngine(t, program).Review(t.Context(), g)
		if err != nil || r.ByProgram != (program != "") || len(r.Chances) != 8 || r.Chances[7] < 0.99 || len(r.Faults) == 0 {
			t.Fatalf("%s: got %+v (%v)", name, r, err)
		}
		if worst := r.Faults[0]; worst.Position.SAN(worst.Played) != "Nf6" || worst.Allowed.Gain != review.Mate ||
			r.Accuracy[chess.Black] >= r.Accuracy[chess.White] {
			t.Errorf("%s: the worst move is %+v, with accuracies %v", name, worst, r.Accuracy)
		}
	}
}

// BenchmarkReview judges a game of 80 plies.
func BenchmarkReview(b *testing.B) {
	g := chesstest.Game(b, chess.Standard, "", "")
	for turn := (level.Turn{Game: g, Level: 4, Dice: seeded(1)}); g.Plies() < 80; {
		if err := g.Play(turn.Choose(b.Context(), turn.NewSearcher()).Moves[0]); err != nil {
			b.Fatal(err)
		}
	}
	for name, program := range programs(b) {
		b.Run(name, func(b *testing.B) {
			for e := newEngine(b, program); b.Loop(); {
				if _, err := e.Review(b.Context(), g); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
