package phrase

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"chessbot/chess"
	"chessbot/chess/chesstest"
	"chessbot/storage"
)

const busy = "r3k2r/1P6/8/2pp4/1P1PP3/5N2/8/R3KB1R w KQkq - 0 1"

// Each text has the move that it gives, and the least liberty at which it does.
func TestMoves(t *testing.T) {
	g := chesstest.Game(t, chess.Standard, busy, "")
	for liberty, cases := range map[Liberty]map[string]string{
		Chat: {
			"e5": "e5", "knight to g5": "Ng5", "Bishop b5": "Bb5+", "pawn takes d5": "exd5", "e takes d5": "exd5", "O-O-O": "O-O-O",
			"b8 knight": "b8=N", "나이트 g5": "Ng5", "b8 룩": "b8=R+", "ㄷ5": "e5", "ехd5": "exd5", "knight from f3 to g5": "Ng5",
		},
		Short: {"||e5||": "e5", "**`Ng5`**": "Ng5", "“e5”": "e5", "castle": "O-O-O", "Castle queenside": "O-O-O", "exd": "exd5",
			"e5?": "e5"},
		Named: {"ed": "exd5", "bc": "bxc5", "e5 gl hf": "e5", "e4 e5 good luck :)": "e5", "b8 knight please": "b8=N",
			"||e5|| thanks": "e5"},
		Named + 1: {
			"e5 or b5": "", "e5 b5": "", "b8 as rook": "", "b8 please n": "", "castle short": "", "O-O-O short": "", "not e5": "",
			"knight takes g5": "", "queen e5": "", "Bc": "", "ef": "", "b8 ♘ pls x": "", "e5 ed": "", "e5 e9": "", "": "",
		},
	} {
		for typed, want := range cases {
			for at := range Named + 1 {
				got := ""
				if m, err := ReadMove(typed, at); err == nil {
					if move, err := m.In(g); err == nil {
						got = g.Position().SAN(move)
					}
				}
				if at >= liberty && got != want || at < liberty && got != "" {
					t.Errorf("%q at liberty %d gives %q", typed, at, got)
				}
			}
		}
	}
}

// However a legal move is put, and whatever is said after it, it is that move or none.
func TestNoOtherMoveIsEverPlayed(t *testing.T) {
	dice, played := rand.New(rand.NewPCG(1, 1)), 0
	pick := func(choices ...string) string { return choices[dice.IntN(len(choices))] }
	for round := range 300 {
		g := chesstest.Random(dice, chess.Rules(round%3), dice.IntN(160))
		p := g.Position()
		for _, m := range p.AppendMoves(nil) {
			san, role, to := p.SAN(m), p.At(m.From()).Role, m.To().String()
			if m.Promotion() != 0 {
				to += " " + m.Promotion().String()
			}
			forms := []string{san, role.String() + " " + to, role.String() + " to " + to}
			switch takes := strings.Contains(san, "x"); {
			case san[0] == 'O':
				forms = []string{san, "castle", "castle " + map[bool]string{true: "long", false: "short"}[strings.HasPrefix(san, "O-O-O")]}
			case takes && role == chess.Pawn && m.Promotion() == 0:
				forms = []string{san, san[:3], san[:1] + san[2:3], "pawn takes " + to}
			case takes:
				forms = append(forms, role.String()+" takes "+to)
			}
			wrap := pick("", "||", "`", "**")
			typed := wrap + pick(forms...) + wrap + pick("", " gl hf", " your turn!", " :)")
			got, err := Letters("").MoveIn(g, typed)
			if err == nil && got != m {
				t.Fatalf("in %s, %q plays %s, not %s", p.FEN(), typed, p.SAN(got), san)
			}
			if err == nil {
				played++
			}
		}
	}
	if played < 5000 {
		t.Errorf("only %d were understood", played)
	}
}

func FuzzMove(f *testing.F) {
	for _, seed := range []string{"knight takes f3", "||e5|| gl", "castle long", "ed", "ㄷ4", "b8 퀸"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		g := chesstest.Game(t, chess.Standard, busy, "")
		move, err := Letters("").MoveIn(g, typed)
		if err == nil && !slices.Contains(g.Position().AppendMoves(nil), move) {
			t.Errorf("%q gives an illegal move", typed)
		}
		if m, unread := ReadMove(typed, Chat); unread == nil {
			if inChat, refused := m.In(g); refused == nil && inChat != move {
				t.Errorf("%q is another move in chat", typed)
			}
		}
	})
}

func TestKeys(t *testing.T) {
	if got := Keys("ㄴㅅㅁㄳ 둥 뽀4 ㅓㅐㅑㅜ ♘é"); got != "start end Qh4 join ♘é" {
		t.Errorf("got %s", got)
	}
}

func TestClocks(t *testing.T) {
	minutes := func(m float64, s time.Duration) storage.Clock {
		return storage.Clock{Time: time.Duration(m * float64(time.Minute)), Increment: s * time.Second}
	}
	for typed, want := range map[string]storage.Clock{
		"3|2": minutes(3, 2), "5 0": minutes(5, 0), "10 +5": minutes(10, 5), "10 min + 5 s": minutes(10, 5), "10분": minutes(10, 0),
		"30s": minutes(0.5, 0), "1/2+0": minutes(0.5, 0), "21⁄2+1": minutes(2.5, 1), "1h+30": minutes(60, 30),
		"3 days": {Time: 3 * day, PerMove: true}, "12H": {Time: 12 * time.Hour, PerMove: true},
		"10": {}, "3 960": {}, "1d+5": {}, "10 bananas": {},
	} {
		words := strings.Fields(typed)
		got, used := Clock(append(words, "solo"))
		if got != want || (used == len(words)) != (want.Time > 0) {
			t.Errorf("%s: got %+v from %d words", typed, got, used)
		}
	}
}

func TestPastedPositions(t *testing.T) {
	const fen = "4k3/8/8/8/8/8/4P3/4K2R w K - 0 1"
	joined := strings.ReplaceAll(fen, " ", "_")
	for _, pasted := range []string{
		fen, joined, "||" + fen + "||", "```text " + fen + " ```", `[FEN "` + fen + `"]`, "'" + fen + "'", fen[:len(fen)-3] + "- -",
		"https://lichess.org/analysis/standard/" + joined + "?color=white", "<https://lichess.org/?fen=" + joined + "#ai>",
		"https://www.chess.com/analysis?fen=4k3%2F8%2F8%2F8%2F8%2F8%2F4P3%2F4K2R+w+K+-+0+1&flip=true",
	} {
		if got := FEN(pasted); got != fen || !IsLink(pasted) && !BeginsPosition(pasted) {
			t.Errorf("%s gives %q", pasted, got)
		}
	}
	if got := FEN(fen[:len(fen)-3] + `bm O-O; id "one";`); got != fen[:len(fen)-4] {
		t.Errorf("EPD gives %q", got)
	}
	if got := FEN("https://lichess.org/abcdEFGH"); got != "" {
		t.Errorf("a link to a game gives %q", got)
	}
}

func FuzzPasted(f *testing.F) {
	f.Add(`[FEN "4k3/8/8/8/8/8/4P3/4K2R w K - 0 1"]`)
	f.Add("10 min + 5")
	f.Fuzz(func(t *testing.T, typed string) {
		_, _ = chess.ParseFEN(chess.Standard, FEN(typed))
		words := strings.Fields(typed)
		if clock, used := Clock(words); used > len(words) || clock.Time < 0 || clock.Increment < 0 {
			t.Errorf("%q gives %+v from %d words", typed, clock, used)
		}
	})
}
