package phrase

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"chessbot/chess"
	"chessbot/chess/chesstest"
)

func TestLetters(t *testing.T) {
	const (
		captures = "k7/6B1/8/1p1pp3/P1PP1P2/2N5/4Q3/1K6 w - - 0 1"
		corner   = "7k/7p/8/8/8/2N5/8/4K2R w - - 0 1"
		seventh  = "8/P7/7k/7p/8/8/8/K7 w - - 0 1"
		second   = "7k/8/8/8/8/8/2PN4/K7 w - - 0 1"
	)
	for _, c := range []struct {
		letters          Letters
		fen, typed, want string // A refusal is wanted with the choices that it gives.
	}{
		{"", "", "Sf3|Cf3|Кf3|Sg1-f3|1. Cf3|Cf3 gl", "Nf3"}, {"", "", "Pf3", "refused f3 Nf3"}, {"", "", "Pe4|E4|pawn e4", "e4"},
		{"", "", "Cc3", "Nc3"}, {"", "", "Dd4|cc3", "refused.*"}, {"", corner, "Кe2|Ке2", "refused Ne2 Ke2"}, {"", corner,
			"Крe2|Kpe2", "Ke2"},
		{"", captures, "Cxd5|Cd5", "refused Nxd5 cxd5"}, {"", captures, "cxd5|сxd5", "cxd5"}, {"", captures, "Axb5", "axb5"},
		{"", "2r4k/8/8/3p4/2P2N2/8/8/2K5 w - -", "Cxd5", "refused Nxd5 cxd5"},
		{"", second, "C2c4", "refused Nc4 c4"}, {"es", second, "C2c4", "refused Cc4 c4"}, {"es", second, "C2 c4|C2-c4|C4", "c4"},
		{"", seventh, "a8=S|a8C|a8=К|a7 a8 S|a8 s gl", "a8=N"}, {"", seventh, "a8 Кр", "refused"}, {"es", seventh, "a8=R", "refused"},
		{"es", corner, "Rf1|rf1|king f1|♔f1", "Kf1"}, {"es", corner, "Tf1|rook f1|h1 f1", "Rf1"}, {"es", corner, "Kf1|Ne2", "refused"},
		{"es", captures, "Cxd5", "Nxd5"}, {"es", captures, "Fxe5", "fxe5"}, {"es", captures, "Bxe5|bxe5|Be5", "refused"},
		{"ru", corner, "Кe2|Ke2", "Ne2"}, {"ru", corner, "Крe2|Kpe2", "Ke2"}, {"nl", "", "Pf3", "Nf3"},
	} {
		for typed := range strings.SplitSeq(c.typed, "|") {
			g := chesstest.Game(t, chess.Standard, c.fen, "")
			m, err := c.letters.MoveIn(g, typed)
			got := g.Position().SAN(m)
			if err != nil {
				got = "refused"
			}
			if refused, ok := errors.AsType[*chess.MoveError](err); ok {
				got = strings.Join(append([]string{got}, refused.Choices...), " ")
			}
			if !regexp.MustCompile("^" + c.want + "$").MatchString(got) {
				t.Errorf("%q with the letters %q: got %s, want %s", typed, c.letters, got, c.want)
			}
		}
	}
}

// A move in a language is played or refused, whether that language is set or not. With no setting R is the
// English rook, so a king's move that is written so is left out.
func TestAMoveInAnyLettersNeverPlaysAnother(t *testing.T) {
	dice, played, tried := rand.New(rand.NewPCG(1, 1)), 0, 0
	for range 60 {
		g := chesstest.Random(dice, chess.Standard, 10+dice.IntN(120))
		for _, m := range g.Position().AppendMoves(nil) {
			for _, language := range AllLetters() {
				typed := language.Write(g.Position().SAN(m))
				for _, setting := range []Letters{language, ""} {
					if setting == "" && typed[0] == 'R' {
						continue
					}
					got, err := setting.MoveIn(g, typed)
					if tried++; err == nil && got != m {
						t.Fatalf("%s with the letters %q plays %s in %s", typed, setting, g.Position().SAN(got), g.Position().FEN())
					} else if err == nil {
						played++
					}
				}
			}
		}
	}
	if played < tried*98/100 {
		t.Errorf("only %d of %d were played", played, tried)
	}
}
