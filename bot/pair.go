package bot

import (
	"fmt"
	"io"
	"strings"

	"chessbot/bot/internal/pairing"
)

// Pair reads a tournament in FIDE's TRF, and writes its next Swiss round: the number of
// pairs, and then White's and Black's pairing numbers for each board, with 0 for the bye.
func Pair(trf io.Reader, out io.Writer) error {
	t, err := pairing.ReadTRF(trf)
	if err != nil {
		return err
	}
	pairs, err := t.Swiss(pairing.KeepColourRule)
	if err != nil {
		return err
	}
	var lines strings.Builder
	fmt.Fprintln(&lines, len(pairs))
	for _, pair := range pairs {
		black := 0
		if pair[1] != pairing.Nobody {
			black = t.Players[pair[1]].Number
		}
		fmt.Fprintln(&lines, t.Players[pair[0]].Number, black)
	}
	_, err = io.WriteString(out, lines.String())
	return err
}

// Standings reads a Swiss in FIDE's TRF, and writes a line for each player, best first: rank,
// pairing number, points, Buchholz Cut-1, Buchholz, Sonneborn-Berger and wins.
func Standings(trf io.Reader, out io.Writer) error {
	t, err := pairing.ReadTRF(trf)
	if err != nil {
		return err
	}
	var lines strings.Builder
	for _, s := range t.SwissStandings() {
		fmt.Fprintln(&lines, s.Rank, t.Players[s.Player].Number, s.Points, s.TieBreaks[0], s.TieBreaks[1], s.TieBreaks[2], s.TieBreaks[3])
	}
	_, err = io.WriteString(out, lines.String())
	return err
}
