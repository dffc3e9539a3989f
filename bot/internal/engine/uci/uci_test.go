package uci

import (
	"regexp"
	"strings"
	"testing"
)

func converse(t *testing.T, commands string) string {
	var out strings.Builder
	if err := Serve(t.Context(), strings.NewReader(commands), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestDialogues(t *testing.T) {
	const backRank = "position fen 6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1\n"
	for commands, want := range map[string]string{
		"uci\nxyzzy\nisready":    `(?s)option name Level .*uciok\nreadyok\n$`,
		backRank + "go depth 3":  `score mate 1 .*pv a1a8\nbestmove a1a8\n$`,
		backRank + "go infinite": `bestmove \w+\n$`,
		backRank + "setoption name Level value 2\ngo wtime 1000 btime 1000":                              `^info .*score mate 1.*\nbestmove a1a8\n$`,
		"setoption name MultiPV value 3\ngo depth 2":                                                     `depth 2 multipv 3 `,
		"position startpos moves e2e5\ngo depth 1":                                                       `illegal move "e2e5"\ninfo depth 0 score cp 0\nbestmove 0000\n$`,
		"position fen 8/8\ngo depth 1":                                                                   `bestmove 0000\n$`,
		"setoption name UCI_Variant value capture\nposition fen 4k3/8/8/8/8/8/8/4R1K1 w - -\ngo nodes 9": `bestmove e1e8\n$`,
		"setoption name UCI_Chess960 value true\nposition fen 3k4/8/8/8/8/8/1r6/R3K3 w Q -\ngo depth 4":  `bestmove e1a1\n$`,
	} {
		if got := converse(t, commands); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%s\ngot %s\nwant %s", commands, got, want)
		}
	}
}

// Whatever is said, nothing crashes, and each "go" gets its "bestmove".
func FuzzServe(f *testing.F) {
	f.Add("position startpos moves e2e4 e7e5\ngo nodes 50\nsetoption name Level value 1\ngo")
	f.Add("setoption name UCI_Variant value capture\nposition fen 4k3/8/8/8/8/8/8/4R1K1 w - - moves e1e8\ngo depth -1")
	f.Fuzz(func(t *testing.T, commands string) {
		if strings.Contains(strings.ToLower(commands), "hash") || strings.Contains(commands, "quit") {
			t.Skip()
		}
		searches := 0
		for line := range strings.Lines(commands) {
			if words := strings.Fields(line); len(words) > 0 && words[0] == "go" {
				searches++
			}
		}
		if got := converse(t, strings.ReplaceAll(commands+"\n", "\n", "\nstop\n")); strings.Count("\n"+got, "\nbestmove ") != searches {
			t.Errorf("%d searches, and the answers\n%s", searches, got)
		}
	})
}
