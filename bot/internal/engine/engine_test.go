package engine

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"chessbot/chess"
)

func gameFrom(t testing.TB, rules chess.Rules, fen, moves string) *chess.Game {
	p, err := chess.ParseFEN(rules, fen)
	g := chess.NewGame(p)
	for text := range strings.FieldsSeq(moves) {
		notation, _ := chess.ParseMove(text)
		m, _ := g.Resolve(notation)
		err = g.Play(m)
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

const opening = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func newEngine(t testing.TB, program string) *Engine {
	e := New(program, slog.New(slog.DiscardHandler))
	t.Cleanup(e.Close)
	return e
}

func TestTactics(t *testing.T) {
	for _, c := range []struct {
		from      Level
		rules     chess.Rules
		fen, want string
	}{
		{1, chess.Standard, "6k1/5ppp/8/7q/8/6N1/5PPP/R5K1 w - -", "Ra8#"},
		{1, chess.Capture, "3r2k1/5ppp/1b6/Q7/8/8/5PPP/3K4 b - -", "Rxd1"},
		{3, chess.Standard, "q3k3/8/8/3N4/8/8/P7/4K3 w - -", "Nc7+"},
		{3, chess.Capture, "k7/8/8/7q/8/6Q1/5nPP/6RK w - -", "Qxf2"},
		{4, chess.Standard, "5r1k/6pp/7N/3Q4/8/8/5PPP/6K1 w - -", "Qg8+"},
	} {
		for level := c.from; level <= MaxBuiltIn; level++ {
			g := gameFrom(t, c.rules, c.fen, "")
			if got := g.Position().SAN(builtInMove(t.Context(), g, level, seeded(1))); got != c.want {
				t.Errorf("level %d in %s: got %s, want %s", level, c.fen, got, c.want)
			}
		}
	}
}

func TestOpeningsVaryButASeedRepeats(t *testing.T) {
	g, first := gameFrom(t, chess.Standard, opening, ""), map[chess.Move]bool{}
	for seed := range uint64(12) {
		m := builtInMove(t.Context(), g, 3, seeded(seed))
		if first[m] = true; builtInMove(t.Context(), g, 3, seeded(seed)) != m {
			t.Errorf("seed %d gave two moves", seed)
		}
	}
	if len(first) < 3 {
		t.Errorf("only %d first moves in 12 games", len(first))
	}
}

func TestLevel2BeatsLevel1UnderAllRules(t *testing.T) {
	for _, rules := range []chess.Rules{chess.Capture, chess.Standard, chess.Chess960} {
		if playMatch(t, rules, 6, builtIn(t, 2), builtIn(t, 1)) < 0.7 {
			t.Errorf("%v: want at least 70%%", rules)
		}
	}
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
	defer func(usual time.Duration) { uciPatience = usual }(uciPatience)
	uciPatience = time.Second
	g := gameFrom(t, chess.Standard, opening, "e4")
	for _, fault := range []string{"exit 1", "echo bestmove d8d2", "echo bestmove", "sleep 60"} {
		once := fmt.Sprintf(`if [ ! -e "$0.failed" ]; then : >"$0.failed"; %s; fi`, fault)
		if got := g.Position().SAN(newEngine(t, scripted(t, once)).Move(t.Context(), g, 5, time.Minute, seeded(1))); got != "h5" {
			t.Errorf("after %q: got %s, want the second process's h5", fault, got)
		}
	}
	got := newEngine(t, scripted(t, "echo bestmove e1e8")).Move(t.Context(), g, MaxLevel, time.Minute, seeded(1))
	if want := builtInMove(t.Context(), g, MaxBuiltIn, seeded(1)); got != want {
		t.Errorf("with nothing but nonsense: got %s, want level 4's %s", g.Position().UCI(got), g.Position().UCI(want))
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
	g := gameFrom(t, chess.Chess960, opening, "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7")
	for name, program := range programs(t) {
		r, err := newEngine(t, program).Review(t.Context(), g)
		if err != nil || r.ByUCI != (program != "") || len(r.Chances) != 8 || r.Chances[7] < 0.99 || len(r.Costliest) == 0 {
			t.Fatalf("%s: got %+v (%v)", name, r, err)
		}
		if worst := r.Costliest[0]; worst.Position.SAN(worst.Played) != "Nf6" || worst.Better == worst.Played || r.Accuracy[chess.Black] >= r.Accuracy[chess.White] {
			t.Errorf("%s: the worst move is %s, with accuracies %v", name, worst.Position.SAN(worst.Played), r.Accuracy)
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	g := gameFrom(b, chess.Standard, opening, "d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 O-O Nf3 Nbd7")
	for b.Loop() {
		builtInMove(b.Context(), g, MaxBuiltIn, seeded(1))
	}
}

// BenchmarkReview judges a game of 80 plies.
func BenchmarkReview(b *testing.B) {
	g := gameFrom(b, chess.Standard, opening, "")
	for dice := seeded(1); g.Plies() < 80; {
		if err := g.Play(builtInMove(b.Context(), g, 3, dice)); err != nil {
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
