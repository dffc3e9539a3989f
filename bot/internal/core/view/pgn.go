package view

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

// PGN gives a game as a file, or in the text where no file can be sent.
func (s Scene) PGN(m match.Match) (*Reply, error) {
	e, _ := s.Tx.Event(event.ID(m.Memo.Event.ID))
	r, record := s.Say(text.M("report.pgn", "ID", m.ID)), s.writePGN(m, &e)
	const fitsInMessage = 1800
	switch {
	case s.Console:
		r.Lines = []text.Message{text.Raw(record)}
	case !s.CannotAttach:
		r.files = []file{{name: fmt.Sprintf("game-%d.pgn", m.ID), draw: drawn([]byte(record))}}
	case len(record) < fitsInMessage:
		r.Lines = append(r.Lines, text.CodeBlock(strings.ReplaceAll(record, "`", "'")))
	default:
		return nil, text.Refuse("fault.cannot_attach")
	}
	return r, nil
}

// Log lists a game's moves, or as many of the last as fit a message.
func (v Formatter) Log(m match.Match) *Reply {
	const mostPlies = 160
	r := v.Say(text.M("report.log", "ID", m.ID))
	if o, named := openingOf(m.Game); named {
		r.Lines[0] = text.Inline(r.Lines[0], text.Raw(o.Name))
	}
	if m.Play.Plies() == 0 {
		return v.Say(text.M("report.log_empty", "ID", m.ID))
	}
	r.Lines = append(r.Lines, text.CodeBlock(strings.Join(lastMoves(m.Play, mostPlies), " ")))
	if m.Play.Plies() > mostPlies {
		r.Notes = append(r.Notes, text.M("report.log_cut", "ID", m.ID))
	}
	return r
}

// writePGN takes the game's event, if it has one.
func (s Scene) writePGN(m match.Match, e *event.Event) string {
	occasion, round := "Casual game", "-"
	if m.InEvent() {
		occasion = titleIn(e)
	} else if m.Rated {
		occasion = "Rated game"
	}
	if m.Memo.Event.Round > 0 {
		round = strconv.Itoa(m.Memo.Event.Round)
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
	if ratings, known := s.Tx.RatingsBefore(m); known {
		tag("WhiteElo", strconv.Itoa(rounded(ratings[chess.White])))
		tag("BlackElo", strconv.Itoa(rounded(ratings[chess.Black])))
	}
	if o, named := openingOf(g); named {
		tag("ECO", o.ECO)
		tag("Opening", pgnText(o.Name))
	}
	tag("TimeControl", timeControl(g.Clock))
	tag("Termination", termination(g.Ending))
	if variant := map[chess.Rules]string{chess.Capture: "King capture", chess.Chess960: "Chess960"}[first.Rules()]; variant != "" {
		tag("Variant", variant)
	}
	if g.FromFEN || first.Rules() == chess.Chess960 {
		tag("SetUp", "1")
		tag("FEN", first.FEN())
	}

	const lineLength = 79
	column := lineLength
	for _, token := range append(lastMoves(g.Play, g.Play.Plies()), string(result)) {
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
