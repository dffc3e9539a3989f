package view

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"chessbot/bot/internal/core/match"
	"chessbot/chess"
	"chessbot/storage"
)

// WritePGN writes one of the server's games.
func (s Scene) WritePGN(m match.Match) string {
	label, _ := s.label(m)
	occasion, round := cmp.Or(label.Event, "Casual game"), "-"
	if label.Event == "" && m.Rated {
		occasion = "Rated game"
	}
	if label.Round > 0 {
		round = strconv.Itoa(label.Round)
	}
	var b strings.Builder
	g := m.Game
	tag := func(name, value string) { fmt.Fprintf(&b, "[%s \"%s\"]\n", name, value) }
	result, first := chess.NoResult, g.Play.Start()
	if g.Ending != nil {
		result = g.Ending.Result
	}
	tag("Event", pgnText(occasion))
	tag("Site", "chessbot")
	tag("Date", g.Date.Format("2006.01.02"))
	tag("Round", round)
	tag("White", pgnName(g.Seats[chess.White]))
	tag("Black", pgnName(g.Seats[chess.Black]))
	tag("Result", string(result))
	if ratings, known := s.Tx.Ratings().Before(m); known {
		tag("WhiteElo", strconv.Itoa(Rounded(ratings[chess.White])))
		tag("BlackElo", strconv.Itoa(Rounded(ratings[chess.Black])))
	}
	if o, named := OpeningOf(g); named {
		tag("ECO", o.ECO)
		tag("Opening", pgnText(o.Name))
	}
	tag("TimeControl", timeControl(g.Clock))
	tag("Termination", termination(g.Ending))
	if variant := first.Rules().Traits().Variants[0]; variant != "" {
		tag("Variant", variant)
	}
	if g.FromFEN || first.Rules().Traits().Shuffled {
		tag("SetUp", "1")
		tag("FEN", first.FEN())
	}

	const lineLength = 79
	column := lineLength
	for _, token := range append(LastMoves(g.Play, g.Play.Plies()), string(result)) {
		separator := " "
		if column += 1 + len(token); column > lineLength {
			separator, column = "\n", len(token)
		}
		b.WriteString(separator + token)
	}
	return b.String() + "\n"
}

func pgnName(seat storage.Seat) string {
	switch seat.State {
	case storage.Computer:
		return fmt.Sprintf("chessbot level %d", seat.Level)
	case storage.Crowd:
		return "The crowd"
	case storage.Forgotten:
		return "Anonymous"
	case storage.Taken:
		return pgnText(seat.Name)
	}
	return "?"
}

func pgnText(s string) string {
	return strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return -1
	}, s))
}

func timeControl(clock storage.Clock) string {
	seconds := strconv.Itoa(int(clock.Time.Seconds()))
	switch {
	case clock.Time == 0:
		return "-"
	case clock.PerMove:
		return "1/" + seconds
	case clock.Increment > 0:
		return seconds + "+" + strconv.Itoa(int(clock.Increment.Seconds()))
	}
	return seconds
}

func termination(e *storage.Ending) string {
	switch {
	case e == nil:
		return "unterminated"
	case e.Result == chess.NoResult || e.Cause == match.Forfeit || e.Cause == match.NoShow || e.Cause == match.ChannelDeleted:
		return "abandoned"
	case e.Cause == match.FlagFell || e.Cause == match.FlagFellNoMaterial:
		return "time forfeit"
	case e.Cause == match.Ruling || e.Cause == match.Corrected || e.Cause == match.Stopped:
		return "adjudication"
	}
	return "normal"
}
