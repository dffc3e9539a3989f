package chess_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"chessbot/chess"
)

// suiteLines reads a file of the large public suites, which are not part of the
// project. CHESSBOT_TEST_DATA names their folder.
func suiteLines(t *testing.T, name string) []string {
	t.Helper()
	dir := os.Getenv("CHESSBOT_TEST_DATA")
	if dir == "" {
		t.Skip("CHESSBOT_TEST_DATA does not name a folder with " + name)
	}
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(data)), "\n")
}

func TestPerftSuites(t *testing.T) {
	for file, rules := range map[string]chess.Rules{
		"perft-standard.epd": chess.Standard,
		"perft-chess960.epd": chess.Chess960,
		"perft-capture.epd":  chess.Capture,
	} {
		t.Run(file, func(t *testing.T) {
			for _, line := range suiteLines(t, file) {
				fields := strings.Split(line, ";")
				p := position(t, rules, fields[0])
				for _, field := range fields[1:] {
					var depth int
					var want uint64
					if _, err := fmt.Sscanf(field, "D%d %d", &depth, &want); err != nil {
						t.Fatal(err)
					}
					if testing.Short() && want > 30_000_000 {
						continue
					}
					if got := p.Perft(depth); got != want {
						t.Errorf("%s at depth %d: %d paths, want %d", fields[0], depth, got, want)
					}
				}
			}
		})
	}
}

func TestMasterGames(t *testing.T) {
	for i, line := range suiteLines(t, "games.jsonl") {
		var record struct {
			SAN, UCI []string
			Final    string `json:"final_fen"`
		}
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			t.Fatal(err)
		}
		p := chess.Standard.Start(0)
		for ply, san := range record.SAN {
			// A game of one ply at a time, since some masters played on in a dead position.
			bySAN, err := resolve(chess.NewGame(p), san)
			bySquares, squaresErr := resolve(chess.NewGame(p), record.UCI[ply])
			if err != nil || squaresErr != nil || bySAN != bySquares || p.SAN(bySAN) != san || p.UCI(bySAN) != record.UCI[ply] {
				t.Fatalf("game %d, %s: read as %s (%v) and %s (%v)", i+1, san, p.UCI(bySAN), err, p.UCI(bySquares), squaresErr)
			}
			p = p.Play(bySAN)
		}
		// The file names an en passant square after every double step.
		if got, want := strings.Fields(p.FEN()), strings.Fields(record.Final); !slices.Equal(slices.Delete(got, 3, 4),
			slices.Delete(want, 3, 4)) {
			t.Errorf("game %d ends at %s, want %s", i+1, p.FEN(), record.Final)
		}
	}
}
