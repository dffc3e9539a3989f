package tournament

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/pairing"
	"chessbot/bot/internal/picture"
)

// tableReply shows every game of an event: as pictures, or else as much of it as fits a message.
func tableReply(v view.Formatter, state *event.State) *view.Reply {
	const room = 1600
	r := v.Say(text.Inline(text.Bold(text.M("event.table")), eventName(&state.Event)))
	if !v.CannotAttach {
		r.Attach(tableFiles(state)...)
		if state.Format.Traits().HasByes {
			r.AddNotes(text.M("event.picture_key"))
		}
		return r
	}
	var lines strings.Builder
	standings, namesOpponents := state.Standings(), false
	cells := state.Cells(standings)
	for row, s := range standings {
		var results []string
		for _, cell := range cells[s.Player] {
			results, namesOpponents = append(results, cell.String()), namesOpponents || cell.Opponent != 0
		}
		line := fmt.Sprintf("%2d %s %s\n   %s\n", row+1, text.Column(nameIn(state.Entrants[s.Player]), 22), decimal(s.Points),
			strings.Join(results, " "))
		if lines.Len()+len(line) > room {
			r.AddNotes(text.M("event.table_cut", "ID", state.ID))
			break
		}
		lines.WriteString(line)
	}
	r.AddLines(append(scoreLine(state), text.CodeBlock(strings.TrimSuffix(lines.String(), "\n")))...)
	if namesOpponents {
		r.AddNotes(text.M("event.table_key"))
	}
	return r
}

// rowsInAPicture can be read on a phone. The largest event then needs eight pictures, and a message takes ten.
const rowsInAPicture = 32

// tableFiles returns the pictures of an event's table, which are drawn when they are sent.
func tableFiles(state *event.State) (files []view.File) {
	title := picture.Legible(titleIn(&state.Event), numberedTitle(&state.Event))
	var drawings []func() []byte
	if state.Format.Traits().HasBracket {
		for _, part := range bracketOf(state, title).Parts() {
			drawings = append(drawings, part.PNG)
		}
	} else {
		table := crossTable(state, title)
		for rows := range slices.Chunk(table.Rows, rowsInAPicture) {
			drawings = append(drawings, picture.Table{Title: table.Title, Heading: table.Heading, Rows: rows}.PNG)
		}
	}
	for i, draw := range drawings {
		name := fmt.Sprintf("event-%d.png", state.ID)
		if i > 0 {
			name = fmt.Sprintf("event-%d-%d.png", state.ID, i+1)
		}
		files = append(files, view.File{Name: name, Alt: text.M("event.table_alt"), Draw: draw})
	}
	return files
}

func drawnName(e event.Entrant) string { return picture.Legible(nameIn(e), e.Username) }

// crossTable has a row for each entrant: place, name, results, points and the first tie-break.
func crossTable(state *event.State, title string) picture.Table {
	standings := state.Standings()
	cells, columns := state.Cells(standings), 0
	if showsBoards(&state.Event) {
		return boardsTable(state, title, cells)
	}
	for _, row := range cells {
		columns = max(columns, len(row))
	}
	t := picture.Table{Title: title, Heading: []picture.Cell{{Text: "#"}, {}}}
	for column := range columns {
		t.Heading = append(t.Heading, picture.Cell{Text: strconv.Itoa(column + 1)})
	}
	t.Heading = append(t.Heading, picture.Cell{Text: "Pts"}, picture.Cell{Text: state.Format.Traits().TieBreak})
	for _, s := range standings {
		results := make([]picture.Cell, columns)
		for column, cell := range cells[s.Player] {
			if results[column] = resultCell(cell); cell.Opponent != 0 {
				results[column].Small = strconv.Itoa(standings[cell.Opponent-1].Rank)
			}
		}
		t.Rows = append(t.Rows, slices.Concat(
			[]picture.Cell{{Text: strconv.Itoa(s.Rank)}, {Text: drawnName(state.Entrants[s.Player]), Style: picture.Name}},
			results,
			[]picture.Cell{{Text: decimal(s.Points), Style: picture.Total}, {Text: firstTieBreak(s)}},
		))
	}
	return t
}

func resultCell(cell event.Cell) picture.Cell {
	style := picture.Draw
	switch {
	case !cell.Played:
		style = picture.Plain
	case cell.Share > 0.5:
		style = picture.Win
	case cell.Share < 0.5:
		style = picture.Loss
	}
	return picture.Cell{Text: cell.Result, Style: style}
}

// boardsTable has a row for each board of a team match, with each player's results beside their name.
func boardsTable(state *event.State, title string, cells [][]event.Cell) picture.Table {
	names := [2]string{picture.Legible(state.Teams[0], "Team 1"), picture.Legible(state.Teams[1], "Team 2")}
	t, score := picture.Table{Title: title}, state.Score()
	side := func(name string, results []picture.Cell) []picture.Cell {
		return slices.Concat([]picture.Cell{{Text: name, Style: picture.Name}}, results, make([]picture.Cell, state.Rounds-len(results)))
	}
	t.Heading = []picture.Cell{{Text: "#"}}
	for team, name := range names {
		t.Heading = append(t.Heading, side(name, []picture.Cell{{Text: decimal(score[team]), Style: picture.Total}})...)
	}
	for board, players := range state.LineUp() {
		row := []picture.Cell{{Text: strconv.Itoa(board + 1)}}
		for _, i := range players {
			var results []picture.Cell
			for _, cell := range cells[i] {
				results = append(results, resultCell(cell))
			}
			row = append(row, side(drawnName(state.Entrants[i]), results)...)
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

func bracketOf(state *event.State, title string) picture.Bracket {
	b, rounds := picture.Bracket{Title: title}, state.Bracket()
	for round, slots := range rounds {
		column := picture.BracketColumn{Heading: "Winner"}
		if round < state.Rounds { // The pictures' font has only the letters of English.
			column.Heading, _, _ = strings.Cut(strings.TrimPrefix(text.Printer{}.Print(roundName(&state.Event, round+1)), "**"), "**")
		}
		for i, slot := range slots {
			var drawn picture.Slot
			if slot.Entrant != pairing.Nobody {
				drawn = picture.Slot{Seed: slot.Entrant + 1, Name: drawnName(state.Entrants[slot.Entrant]), Results: slot.Results}
				drawn.Through = round == state.Rounds || rounds[round+1][i/2].Entrant == slot.Entrant
			}
			column.Slots = append(column.Slots, drawn)
		}
		b.Columns = append(b.Columns, column)
	}
	return b
}
