package tournament

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/picture"
)

// tableReply shows every game of an event: as a picture, or else as much of it as fits a message.
func tableReply(v view.Formatter, state *event.State) *view.Reply {
	const room = 1600
	r := v.Say(text.Inline(text.Bold(text.M("event.table")), eventName(&state.Event)))
	if state.Format.Traits().HasByes {
		r.AddNotes(text.M("event.table_key"))
	}
	cut := text.M("event.table_cut", "ID", state.ID)
	if !v.CannotAttach {
		r.Attach(tableFile(v, state))
		if len(state.Entrants) > crossTableRows {
			r.AddNotes(cut)
		}
		return r
	}
	var lines strings.Builder
	for _, row := range crossTable(state, nameIn)[1:] {
		line := fmt.Sprintf("%2s %s %s\n   %s\n", row[0], text.Column(row[1], 22), row[len(row)-1], strings.Join(row[2:len(row)-1], " "))
		if lines.Len()+len(line) > room {
			r.AddNotes(cut)
			break
		}
		lines.WriteString(line)
	}
	r.AddLines(text.CodeBlock(strings.TrimSuffix(lines.String(), "\n")))
	return r
}

// crossTable has a heading and a row for each of the best entrants: place, name, games and points.
func crossTable(state *event.State, name func(event.Entrant) string) (rows [][]string) {
	standings := state.Standings()
	cells, columns := state.Cells(standings), 0
	for _, row := range cells {
		columns = max(columns, len(row))
	}

	heading := []string{"", ""}
	for column := range columns {
		heading = append(heading, strconv.Itoa(column+1))
	}
	rows = [][]string{append(heading, "Pts")}
	for place, s := range view.OnPage(standings, 0, crossTableRows) {
		own := make([]string, columns)
		for column, cell := range cells[s.Player] {
			own[column] = cell.String()
		}
		rows = append(rows, slices.Concat([]string{strconv.Itoa(place + 1), name(state.Entrants[s.Player])}, own, []string{decimal(s.Points)}))
	}
	return rows
}

func tableFile(v view.Formatter, state *event.State) view.File {
	rows := crossTable(state, func(e event.Entrant) string { return picture.Legible(nameIn(e), e.Username) })
	return view.File{Name: fmt.Sprintf("event-%d.png", state.ID), Alt: text.M("event.table_alt"), Draw: func() []byte { return picture.Table(rows) }}
}

const crossTableRows = 64
