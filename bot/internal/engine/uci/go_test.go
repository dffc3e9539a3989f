package uci

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
)

func TestGoObeysItsWords(t *testing.T) {
	for commands, want := range map[string]string{
		"go depth 4 searchmoves a2a3 h2h3":                                   `bestmove (a2a3|h2h3)\n$`,
		"setoption name Level value 3\ngo movetime 50":                       `score cp .*\nbestmove`,
		"position startpos moves f2f3 e7e5 g2g4 d8h4\ngo depth 5":            `score mate 0\nbestmove 0000`,
		"position startpos moves e2e4 f7f6 d1h5\ngo movetime 3600000":        `^info depth 1 .*\nbestmove g7g6`,
		strings.Repeat("go ", longestLine) + "\ngo depth 1 searchmoves h2h3": `^info .*\nbestmove h2h3\n$`,
	} {
		var out strings.Builder
		if err := Serve(t.Context(), strings.NewReader(commands), &out); err != nil || !regexp.MustCompile(want).MatchString(out.String()) {
			t.Errorf("%.80q: got %q (%v)", commands, out.String(), err)
		}
	}
}

func TestPonderingWaitsForItsWord(t *testing.T) {
	for search, word := range map[string]string{"infinite": "stop", "ponder depth 1": "ponderhit"} {
		synctest.Test(t, func(t *testing.T) {
			in, commands := io.Pipe()
			var out strings.Builder
			go func() { _ = Serve(t.Context(), in, &out) }()
			send := func(line string) (moved bool) {
				_, _ = fmt.Fprintln(commands, line)
				synctest.Wait()
				return strings.Contains(out.String(), "bestmove")
			}
			if send("position startpos moves f2f3 e7e5 g2g4\ngo "+search) || !send(word) {
				t.Errorf("go %s did not wait for %s, or did not answer it:\n%s", search, word, &out)
			}
			send("quit")
		})
	}
}
