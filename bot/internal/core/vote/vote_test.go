package vote

import (
	"strings"
	"testing"
)

func TestWinner(t *testing.T) {
	choices := map[byte]Choice{'a': {Move: 1}, 'b': {Move: 2}, 'r': Resign, 'd': Draw}
	// Each vote is a voter's digit and a choice's letter.
	for votes, want := range map[string]string{
		"1a 2b 3b": "b2", "1a 2b": "a1", "1b 2a": "b1", "1a 2b 1b 3a 4a": "a2", "1a 1a 1b": "b1",
		"1r": "", "1r 2r": "r2", "1r 2r 3a 4b": "a1", "1r 2r 3a": "r2", "1d": "d1", "1d 2r": "", "1a 1d 2r": "",
	} {
		var tally Tally
		earlier := map[byte]Choice{}
		for v := range strings.FieldsSeq(votes) {
			tally, earlier[v[0]] = tally.Cast(choices[v[1]], earlier[v[0]]), choices[v[1]]
		}
		var expected Option
		if want != "" {
			expected = Option{choices[want[0]], int(want[1] - '0')}
		}
		if got := tally.Winner(); got != expected || tally.Total() != len(earlier) {
			t.Errorf("%s: got %+v of %d", votes, got, tally.Total())
		}
	}
}
