package picture

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"chessbot/chess"
	"chessbot/chess/chesstest"
)

func viewOf(t testing.TB, rules chess.Rules, fen string) View {
	p, err := chess.ParseFEN(rules, fen)
	if err != nil {
		t.Fatal(err)
	}
	return View{Position: p}
}

func decode(t *testing.T, data []byte) image.Image {
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// differing names the squares, as if White were at the bottom, in which two boards differ.
func differing(a, b image.Image) string {
	var squares []string
	size := a.Bounds().Dx() / 8
	for i := range a.Bounds().Dx() * a.Bounds().Dy() {
		x, y := i%a.Bounds().Dx(), i/a.Bounds().Dx()
		r1, g1, b1, _ := a.At(x, y).RGBA()
		if r2, g2, b2, _ := b.At(x, y).RGBA(); r1 != r2 || g1 != g2 || b1 != b2 {
			squares = append(squares, chess.Square((7-y/size)*8+x/size).String())
		}
	}
	slices.Sort(squares)
	return strings.Join(slices.Compact(squares), " ")
}

func TestLetters(t *testing.T) {
	v := viewOf(t, chess.Capture, "1kr5/p1pb4/1p2q3/8/5NQ1/5P1P/5PP1/4RK2 w - - 0 1")
	const want = ".KR.....  8\nP.PB....  7\n.P..Q...  6\n........  5\n.....nq.  4\n.....p.p  3\n.....pp.  2\n....rk..  1\n\nabcdefgh"
	if got := v.Letters(); got != want {
		t.Errorf("got\n%s", got)
	}
	if v.Flipped = true; !strings.HasPrefix(v.Letters(), "..kr....  1\n") || !strings.HasSuffix(v.Letters(), "hgfedcba") {
		t.Errorf("flipped, got\n%s", v.Letters())
	}
}

func TestMarksAndTurning(t *testing.T) {
	const checked, moved = "8/8/1k6/8/8/6K1/5Q2/8 b - -", "8/8/1k6/8/8/6K1/2Q5/8 b - -"
	plain := viewOf(t, chess.Capture, checked)
	marked, turned, turnedMoved := plain, plain, viewOf(t, chess.Capture, moved)
	marked.Last = chess.Move(10 | 13<<6)
	turned.Flipped, turnedMoved.Flipped = true, true
	for want, pair := range map[string][2]View{
		"b6":    {plain, viewOf(t, chess.Standard, checked)},
		"c2 f2": {plain, marked},
		"c7 f7": {turned, turnedMoved},
	} {
		if got := differing(decode(t, pair[0].PNG()), decode(t, pair[1].PNG())); got != want {
			t.Errorf("the pictures differ on %q, want %q", got, want)
		}
	}
}

func TestEvenAFullBoardIsSmall(t *testing.T) {
	data := viewOf(t, chess.Capture, "kqrbnQRB/NqrbnQRB/pPnNbBqQ/PpRrQqBb/nNpPrRqQ/BbNnPpRr/QqRrBbNn/KQRBNqrb w - -").PNG()
	if size := decode(t, data).Bounds().Size(); len(data) >= 50_000 || size != image.Pt(640, 640) {
		t.Errorf("%v in %d bytes, want 640 pixels in under 50 KB", size, len(data))
	}
}

// Decoding also verifies the checksums.
func TestJoinedRowsDecodeToTheDrawnBoard(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	for i := range 150 {
		v := ViewOf(chesstest.Random(dice, []chess.Rules{chess.Capture, chess.Standard, chess.Chess960}[i%3], dice.IntN(200)), i%2 == 0)
		got, _ := decode(t, v.PNG()).(*image.Paletted)
		if want := boardTiles().board(v); got.Rect != want.Rect || !bytes.Equal(got.Pix, want.Pix) ||
			!slices.Equal(got.Palette, want.Palette) {
			t.Fatalf("%s differs on %s", v.Position.FEN(), differing(got, want))
		}
	}
}

// wander plays random moves that take nothing.
func wander(t *testing.T, plies int) *chess.Game {
	g, dice := chess.NewGame(chess.Capture.Start(0)), rand.New(rand.NewPCG(1, 1))
	for g.Plies() < plies {
		p := g.Position()
		moves := slices.DeleteFunc(p.AppendMoves(nil), func(m chess.Move) bool {
			return p.At(m.To()).Role != 0 || p.At(m.From()).Role == chess.Pawn && g.Plies() > 16
		})
		if err := g.Play(moves[dice.IntN(len(moves))]); err != nil {
			t.Fatal(err)
		}
	}
	return g
}

func TestAnAnimationEndsAtTheLastPositionAndFitsDiscord(t *testing.T) {
	for plies, frames := range map[int]int{1: 2, 30: 31, 2000: 287} {
		g := wander(t, plies)
		data := GIF(g, Caption{})
		film, err := gif.DecodeAll(bytes.NewReader(data))
		if err != nil || len(film.Image) != frames || len(data) > 10<<20 {
			t.Fatalf("%d plies: %d bytes (%v), want %d frames within 10 MiB", plies, len(data), err, frames)
		}
		screen := image.NewRGBA(film.Image[0].Rect)
		for _, frame := range film.Image {
			draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		}
		board := image.NewRGBA(animationTiles().bounds())
		draw.Draw(board, board.Rect, screen, image.Pt(0, bandHeight), draw.Src)
		want := image.NewPaletted(board.Rect, palette)
		for i := range 64 {
			animationTiles().drawSquare(want, ViewOf(g, false), i/8, i%8)
		}
		if got := differing(board, want); got != "" {
			t.Errorf("%d plies: the last frame is wrong on %s", plies, got)
		}
	}
}

func TestAnAnimationShowsItsCaption(t *testing.T) {
	g, seen := wander(t, 3), map[string]Caption{}
	for _, c := range []Caption{
		{}, {Result: "1-0"}, {Players: [2]string{"alice", ""}}, {Players: [2]string{"",
			"alice"}}, {Players: [2]string{strings.Repeat("long ", 40), "한글"}},
	} {
		film := string(GIF(g, c))
		if same, found := seen[film]; found {
			t.Errorf("%+v looks like %+v", c, same)
		}
		seen[film] = c
	}
}

func TestTheGraphIsWhiteWhereWhiteLeads(t *testing.T) {
	img := decode(t, Graph(chess.Standard.Start(0), []float64{0.9, 0.9, 0.1, 0.1}, []Mark{{2, "1... f6"}}, Caption{}))
	early, _, _, _ := img.At(100, 150).RGBA()
	late, _, _, _ := img.At(600, 120).RGBA()
	if early < 0xc000 || late > 0x4000 {
		t.Errorf("brightness %#x while White leads, and %#x after", early, late)
	}
}

func TestArrowsCrossTheSquaresBetween(t *testing.T) {
	p, played, _ := chesstest.Game(t, chess.Standard, "", "a4").Last()
	_, better, _ := chesstest.Game(t, chess.Standard, "", "e4").Last()
	for flipped, want := range map[bool]string{false: "a2 a3 a4 e2 e3 e4", true: "d5 d6 d7 h5 h6 h7"} {
		v := View{Position: p, Flipped: flipped}
		if got := strings.TrimSpace(differing(decode(t, v.PNG()), decode(t, v.Compared(played, better, "")))); got != want {
			t.Errorf("the arrows are on %s, want %s", got, want)
		}
	}
}

func BenchmarkPNG(b *testing.B) {
	v := View{Position: chess.Standard.Start(0)}
	size := len(v.PNG())
	for b.Loop() {
		v.PNG()
	}
	b.ReportMetric(float64(size), "bytes")
}
