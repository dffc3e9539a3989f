package puzzle

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"chessbot/chess"
)

// 1... Kh8 2. Nf7+ Rxf7 3. Qd8+ Rf8 4. Qxf8#, and a mate in one that can be given in two ways.
var (
	backRank = Puzzle{Rules: chess.Standard, FEN: "5rk1/6pp/8/6N1/8/8/5PPP/3Q2K1 b - - 0 1", Moves: "g8h8 g5f7 f8f7 d1d8 f7f8 d8f8"}
	twoMates = Puzzle{Rules: chess.Standard, FEN: "6k1/5ppp/8/8/8/8/8/R2R2K1 b - - 0 1", Moves: "g8h8 a1a8"}
	retry    = Puzzle{Rules: chess.Standard, FEN: "4k3/8/8/6q1/8/5N2/8/2B1K3 w - - 0 1", Moves: NoMove + " f3g5", Also: " c1g5"}
)

func TestAnswers(t *testing.T) {
	const refused = -1
	for _, c := range []struct {
		puzzle  Puzzle
		typed   string
		verdict Verdict
		plies   int
	}{
		{backRank, "||knight to f7||", Correct, 2},
		{backRank, "g5 f7", Correct, 2},
		{backRank, "2. Nf7+ Rxf7 3. Qd8+", Correct, 4},
		{backRank, "Nf7 Qd8 Qxf8", Solved, 4},
		{backRank, "Nf7 Kg8 Qd5", Correct, 2},
		{backRank, "Nf7 h3", Wrong, 2},
		{backRank, "Qd8", Wrong, 0},
		{backRank, "Nf7 Ke5", refused, 0},
		{backRank, "banana", refused, 0},
		{twoMates, "Rd8", Solved, 0},
		{retry, "Bxg5", Solved, 0},
		{retry, "Nd4", Wrong, 0},
	} {
		p := Progress{Puzzle: c.puzzle}
		got, err := p.Answer("", c.typed)
		if err != nil {
			got = refused
		}
		if got != c.verdict || p.Plies != c.plies {
			t.Errorf("%s: got %v after %d plies (%v)", c.typed, got, p.Plies, err)
		}
	}
}

func TestTheBuiltInSetsAreWhole(t *testing.T) {
	for rules, rows := range map[chess.Rules]string{chess.Standard: standardRows, chess.Capture: captureRows} {
		s := new(Library).Set(rules)
		if least := map[chess.Rules]int{chess.Standard: 1000, chess.Capture: 200}[rules]; s.Size() < least ||
			s.Size() != strings.Count(rows, "\n")-1 {
			t.Errorf("%v has %d good rows", rules, s.Size())
		}
	}
}

func TestPickingGoesOutwardAndRepeatsLast(t *testing.T) {
	var rows []row
	for _, rating := range []int32{900, 1450, 1550, 1700, 2400} {
		rows = append(rows, row{text: fmt.Sprint(rating, "\t\tfork\t"), rating: rating})
	}
	s, dice, seen := newSet(chess.Standard, rows), rand.New(rand.NewPCG(1, 1)), map[int]bool{}
	var got []int
	for range 6 {
		p, _ := s.Pick(Query{"fork", 1500, 100, func(p Puzzle) bool { return seen[p.Rating] }}, dice)
		got, seen[p.Rating] = append(got, max(p.Rating-1500, 1500-p.Rating)), true
	}
	if _, found := s.Pick(Query{Theme: "pin"}, dice); found || !slices.Equal(got, []int{50, 50, 200, 600, 900, 1500}) {
		t.Errorf("the distances are %v", got)
	}
}

func TestAFileAsASpreadsheetSavesIt(t *testing.T) {
	clean := "Rating,FEN,Moves,Themes\n1200," + twoMates.FEN + "," + twoMates.Moves + ",mate\n1300," + twoMates.FEN +
		",g8h8 a1b8,\n\"oops,\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	packer, _ := zstd.NewWriter(nil)
	for name, content := range map[string]string{
		"clean.csv": clean, "cr.csv": strings.ReplaceAll(clean, "\n", "\r"), "utf16.txt": utf16,
		"excel.csv":      "\ufeff" + strings.NewReplacer(",", ";", "\n", "\r\n;;;\r\n", "FEN", `"FEN"`).Replace(clean),
		"packed.csv.zst": string(packer.EncodeAll([]byte(clean), nil)),
	} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		f, err := Open(path)
		if err != nil {
			t.Fatal(err)
		}
		if s, bad, err := f.Read(t.Context(), chess.Standard); err != nil || s.Size() != 1 || bad != 2 || s.Themes()[0] != "mate" {
			t.Errorf("%s: %d puzzles and %d bad rows (%v)", name, s.Size(), bad, err)
		}
	}
	if _, err := newFile(strings.NewReader("FEN,Line,Rating\n")); err == nil || !strings.Contains(err.Error(), "Moves") {
		t.Errorf("without a column: %v", err)
	}
}

func TestPopularEasyPuzzlesLeaveRoomForHardOnes(t *testing.T) {
	var s ratingBuckets
	for i := range int32(2 * mostKept) {
		for _, r := range []row{{rating: 600, popularity: 100}, {rating: 2400, popularity: i % 4}} {
			if s.want(r) {
				s.add(r)
			}
		}
	}
	kept := map[row]int{}
	for _, r := range s.all() {
		kept[r]++
	}
	if len(kept) != 2 || kept[row{rating: 2400, popularity: 3}] != mostKept/2 {
		t.Errorf("kept %v", kept)
	}
}
