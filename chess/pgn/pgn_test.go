package pgn

import (
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"chessbot/chess"
)

func movetext(t *testing.T, file string) string {
	t.Helper()
	games, err := Split([]byte(file))
	if err != nil {
		return err.Error()
	}
	var all []string
	for _, text := range games {
		g, err := Parse(text)
		if err != nil {
			all = append(all, err.Error())
			continue
		}
		_, moves, _ := strings.Cut(g.String(), "\n\n")
		all = append(all, g.Tag("White")+":"+strings.Join(strings.Fields(moves), " "))
	}
	return strings.Join(all, " | ")
}

func TestReading(t *testing.T) {
	for _, c := range []struct{ name, file, want string }{
		{"bare moves", "e4 e5 nf3", ":1. e4 e5 2. Nf3 *"},
		{"tight", "1.e4!?$14 e5{a ; (}2.Nf3(2.f4(2.d4))Nf6 1-0", ":1. e4 $5 $14 e5 {a ; (} 2. Nf3 (2. f4) (2. d4) 2... Nf6 1-0"},
		{"old line ends", "[White \"A\"]\r\r1. e4 ; so {\r1... e5 ½-½\r", "A:1. e4 {so {} 1... e5 1/2-1/2"},
		{"a byte-order mark", "\ufeff[White \"Ä\"]\r\n1. d4 *", "Ä:1. d4 *"},
		{"UTF-16", "\xff\xfed\x004\x00", ":1. d4 *"},
		{"Latin-1", "[White \"R\xe9ti\"] 1. Nf3", "Réti:1. Nf3 *"},
		{"a word processor", "[White “A”]\n1.\u00a0e4 1… e5 1–0", "A:1. e4 e5 1-0"},
		{"quotes in a tag", `[White "A \"]\" B"] e4`, `A "]" B:1. e4 *`},
		{"a null move", "1. e4 -- 2. d4 ({or} 2. Z0 e5)", ":1. e4 -- 2. d4 ({or} 2. -- e5) *"},
		{"a position", `[FEN "4k3/8/8/8/8/8/8/R3K3 b Q - 0 40"] Kf7 0-0-0`, ":40... Kf7 41. O-O-O *"},
		{"no result between games", "%x\n1. e4\n[White \"B\"]\n1. d4 0-1 {end}", ":1. e4 * | B:1. d4 0-1"},
		{"a bad move", "1. e4 e5 2. Ke3 * 1. d4 *", `move 2. "Ke3": illegal move: wrong shape | :1. d4 *`},
		{"other rules", `[Variant "Atomic"] 1. e4`, `its rules, "Atomic", are not known here`},
		{"an open bracket", "1. e4 (1. d4", ErrBrackets.Error()},
		{"nothing", " {only this} ", ErrNoGame.Error()},
		{"a long line", strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", 500) + "e4", ErrLineTooLong.Error()},
		{"many lines", "e4" + strings.Repeat(" (d4)", MaxGamePlies), ErrGameTooLarge.Error()},
		{"deep lines", "e4" + strings.Repeat(" (d4", MaxDepth+1), ErrTooDeep.Error()},
		{"many games", strings.Repeat("e4 * ", MaxGames+1), ErrTooManyGames.Error()},
		{"a large file", strings.Repeat(" ", MaxFileSize+1), ErrFileTooLarge.Error()},
	} {
		if got := movetext(t, c.file); got != c.want {
			t.Errorf("%s: got %.200s, want %s", c.name, got, c.want)
		}
	}
}

func TestCommandsInComments(t *testing.T) {
	node := Node{Comment: "Look [%clk 0:05:00] here. [%cal Rg1f3, Ga1] [%csl Yb6,X]"}
	want := []Shape{{6, 21, 'R'}, {0, 0, 'G'}, {41, 41, 'Y'}}
	if node.Prose() != "Look here." || !slices.Equal(node.Shapes(), want) {
		t.Errorf("got %q and %v", node.Prose(), node.Shapes())
	}
}

// randomGame returns a tree with comments and annotations, of which a share of the moves begin variations.
func randomGame(dice *rand.Rand, rules chess.Rules, plies int, branching float64) *Game {
	g, at := New(rules.Start(dice.UintN(960))), Root
	g.Tags = []Tag{{"Event", `A "quoted" \ name]`}}
	for range plies {
		if dice.Float64() < branching {
			at = NodeID(dice.IntN(len(g.Nodes)))
		}
		if moves := g.Nodes[at].Position.AppendMoves(nil); len(moves) > 0 {
			at, _ = g.Follow(at, moves[dice.IntN(len(moves))])
		}
		if at != Root && dice.Float64() < branching {
			g.Nodes[at].Comment, g.Nodes[at].NAGs = "a ( note ; 1-0 % [%clk 0:01:00]", []uint8{uint8(1 + dice.IntN(20))}
		}
	}
	return g
}

func TestWritingAndReadingAgainChangesNothing(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	for round := range 300 {
		g := randomGame(dice, chess.AllRules()[round%len(chess.AllRules())], 150, 0.1)
		again, err := Parse(g.String())
		if err != nil || again.String() != g.String() || len(again.Nodes) != len(g.Nodes) {
			t.Fatalf("%v\n%s", err, g)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("[White \"A\"]\n1. e4 {x} (1. d4 $1 ; y\n) e5 2. -- 1-0")
	f.Fuzz(func(t *testing.T, file string) {
		games, _ := Split([]byte(file))
		for _, text := range games {
			g, err := Parse(text)
			if err != nil {
				continue
			}
			if again, err := Parse(g.String()); err != nil || len(again.Nodes) != len(g.Nodes) {
				t.Errorf("%q is written as %q, which gives %v", text, g, err)
			}
		}
	})
}

// BenchmarkReadFile reads every game of a file that is as large as one may be.
func BenchmarkReadFile(b *testing.B) {
	var file []byte
	for dice := rand.New(rand.NewPCG(1, 1)); len(file) < MaxFileSize-20_000; {
		file = append(file, randomGame(dice, chess.Standard, 600, 0.03).String()...)
	}
	var heap runtime.MemStats
	var most uint64
	for b.Loop() {
		games, err := Split(file)
		for _, text := range games {
			_, failure := Parse(text)
			err = errors.Join(err, failure)
		}
		if err != nil {
			b.Fatal(err)
		}
		runtime.ReadMemStats(&heap)
		most = max(most, heap.HeapSys)
	}
	b.ReportMetric(float64(most)/1e6, "MB-heap")
}
