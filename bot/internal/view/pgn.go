package view

import (
	"fmt"
	"strings"
	"unicode"

	"chessbot/bot/internal/match"
	"chessbot/bot/internal/text"
	"chessbot/chess"
	"chessbot/storage"
)

// PGN gives a game as a file, or in the text where no file can be sent.
func (v Voice) PGN(m match.Match) (*Reply, error) {
	r, record := v.Say(text.M("report.pgn", "ID", m.ID)), writePGN(m.Game)
	const fitsInMessage = 1800
	switch {
	case v.Console:
		r.Lines = []text.Message{text.Raw(record)}
	case !v.CannotAttach:
		r.files = []file{{name: fmt.Sprintf("game-%d.pgn", m.ID), data: []byte(record)}}
	case len(record) < fitsInMessage:
		r.Lines = append(r.Lines, CodeBlock(strings.ReplaceAll(record, "`", "'")))
	default:
		return nil, Refuse("fault.cannot_attach")
	}
	return r, nil
}

func writePGN(g *storage.Game) string {
	var b strings.Builder
	tag := func(name, value string) { fmt.Fprintf(&b, "[%s \"%s\"]\n", name, value) }
	result, event, first := chess.NoResult, "Casual game", g.Play.Start()
	if g.Ending != nil {
		result = g.Ending.Result
	}
	if g.Rated {
		event = "Rated game"
	}
	tag("Event", event)
	tag("Site", "chessbot")
	tag("Date", g.Date.Format("2006.01.02"))
	tag("Round", "-")
	tag("White", pgnName(g.Seats[chess.White]))
	tag("Black", pgnName(g.Seats[chess.Black]))
	tag("Result", string(result))
	if variant := map[chess.Rules]string{chess.Capture: "King capture", chess.Chess960: "Chess960"}[first.Rules()]; variant != "" {
		tag("Variant", variant)
	}
	if g.FromFEN || first.Rules() == chess.Chess960 {
		tag("SetUp", "1")
		tag("FEN", first.FEN())
	}

	var tokens []string
	for p, m := range g.Play.All() {
		if p.Turn() == chess.White || len(tokens) == 0 {
			tokens = append(tokens, numbered(p, m))
		} else {
			tokens = append(tokens, p.SAN(m))
		}
	}
	const lineLength = 79
	column := lineLength
	for _, token := range append(tokens, string(result)) {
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
	case storage.Forgotten:
		return "Anonymous"
	case storage.Taken:
		return strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(strings.Map(func(r rune) rune {
			if unicode.IsGraphic(r) {
				return r
			}
			return -1
		}, seat.Name))
	}
	return "?"
}
