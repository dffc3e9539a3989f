package pairing

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

// trf writes a Swiss of five rounds. Each row is a player's points, and then their cells, with commas between.
func trf(rows []string, records ...string) string {
	lines := []string{"XXR 5", "XXC white1"}
	for i, row := range rows {
		cells := strings.Split(row, ",")
		line := fmt.Sprintf("001 %4d      %-33s %4d%28s%4s %4d", i+1, "Name", 2400-i, "", cells[0], i+1)
		for _, cell := range cells[1:] {
			line += fmt.Sprintf("  %8s", cell)
		}
		lines = append(lines, line)
	}
	return strings.Join(append(lines, records...), "\n")
}

func TestEveryRecordIsObeyedOrRefused(t *testing.T) {
	eight, played := make([]string, 8), []string{"1.0,3 w 1", "1.0,4 b 1", "0.0,1 b 0", "0.0,2 w 0"}
	const usual = "1-5 6-2 3-7 8-4"
	for text, want := range map[string]string{
		trf(eight, "192 FIDE_DUTCH_2025", "162  W 1.0    D 0.5", "XXS WW=1 PAB=1", "BBW  1.0", "022 Lyon"): usual,
		trf(eight, "XXZ 7 8"):            "1-4 5-2 3-6",
		trf(eight, "XXP 1 5"):            "1-6 5-2 3-7 8-4",
		trf(eight, "260   1   5   1  5"): "1-6 5-2 3-7 8-4",
		trf(eight, "260   2   5   1  5"): usual,
		trf(eight, "XXP 1 9"):            "line 11: the file has no player number 9",
		trf(eight, "XXA    1  1.0"):      "line 11: record XXA: chessbot does not pair with accelerated",
		trf(eight, "013 North 1 2"):      "line 11: record 013",
		trf(eight, "162  W 3.0"):         "line 11: record 162",
		trf(eight, "192 FIDE_DUBOV"):     "line 11: record 192",
		trf(eight, "XXC rank"):           `line 11: record XXC: "rank"`,
		trf(eight, "XXQ 1"):              "line 11: record XXQ",

		trf([]string{"", "", "", "", "1.0,0000 - U"}):                     "1-3 4-2",
		trf([]string{"", "", "", "", "0.0,0000 - F"}):                     "1-3 4-2",
		trf([]string{"1.0,3 - +", "1.0,4 b 1", "0.0,1 - -", "0.0,2 w 0"}): "2-1 3-4",
		trf([]string{"1.0,3 w 1", "1.0,4 b 1", "0.0,1 b 0", "1.0,2 w 0"}): "line 6: the points column says 1",
		trf(played, "240 H 1 3"):                                          "line 7: player 3 was paired",
		strings.Replace(trf(played), "Name", "N\xe4me", 1):                "2-1 3-4",
		strings.Replace(trf(played), "Name    ", "Bárány", 1):             "line 3: (.*)encoding",
		trf(played, "240 Z 2"+strings.Repeat(" 1", 40_000)):               "line 7: it is over 64 KB",
	} {
		tournament, err := ReadTRF(strings.NewReader(text))
		got := fmt.Sprint(err)
		if err == nil {
			pairs, _ := tournament.Swiss(KeepColourRule)
			got = ""
			for _, p := range pairs {
				got += fmt.Sprintf(" %d-%d", p[0]+1, p[1]+1)
			}
		}
		if !regexp.MustCompile("^ ?" + want).MatchString(got) {
			t.Errorf("got %q, want %q, for\n%.900s", got, want, text)
		}
	}
}

func TestASCII(t *testing.T) {
	for name, want := range map[string]string{"Émile Çà": "Emile Ca", "Ann 🦊": "Ann", "가람": ""} {
		if got := ASCII(name); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
