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

// tableReply shows every game of an event: as a picture, or else as much of it as fits a message.
func tableReply(v view.Formatter, state *event.State) *view.Reply {
	const room = 1600
	r := v.Say(text.Inline(text.Bold(text.M("event.table")), eventName(&state.Event)))
	if state.Format == event.Swiss {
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
	games := roundCells
	if state.Format == event.Arena {
		games = arenaCells
	} else if state.AllPlayAll() {
		games = meetingCells
	}
	cells, columns := games(state, standings), 0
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
		copy(own, cells[s.Player])
		rows = append(rows, slices.Concat([]string{strconv.Itoa(place + 1), name(state.Entrants[s.Player])}, own, []string{decimal(s.Points)}))
	}
	return rows
}

var outcomeSigns = map[pairing.Outcome]string{
	pairing.Won: "1", pairing.Drawn: "½", pairing.Lost: "0", pairing.ForfeitWon: "+", pairing.ForfeitLost: "−",
	pairing.Bye: "+", pairing.Excused: "½", pairing.Absent: "−", pairing.Pending: "·",
}

func placesOf(standings []pairing.Standing) map[int]int {
	places := map[int]int{}
	for place, s := range standings {
		places[s.Player] = place
	}
	return places
}

// roundCells gives each entrant's rounds as arbiters write them: "12w1" is a win with White against the twelfth.
func roundCells(state *event.State, standings []pairing.Standing) [][]string {
	t, order := state.Sheet()
	cells, places := make([][]string, len(order)), placesOf(standings)
	for number, p := range t.Players {
		for _, c := range p.Cells {
			cell := outcomeSigns[c.Outcome]
			if c.Opponent != pairing.Nobody {
				cell = fmt.Sprintf("%d%c%s", places[order[c.Opponent]]+1, "wb"[c.Colour], cell)
			}
			cells[order[number]] = append(cells[order[number]], cell)
		}
	}
	return cells
}

// meetingCells gives each entrant's results against each other one.
func meetingCells(state *event.State, standings []pairing.Standing) (cells [][]string) {
	t, _ := state.Sheet()
	places := placesOf(standings)
	for i, p := range t.Players {
		row := make([]string, len(t.Players))
		row[places[i]] = "×"
		for _, c := range p.Cells {
			if c.Opponent != pairing.Nobody {
				row[places[c.Opponent]] += outcomeSigns[c.Outcome]
			}
		}
		cells = append(cells, row)
	}
	return cells
}

// arenaCells gives what each entrant's latest games were worth.
func arenaCells(state *event.State, _ []pairing.Standing) [][]string {
	const latest = 20
	cells := make([][]string, len(state.Entrants))
	for i, scores := range state.ArenaScores() {
		for _, score := range scores[max(len(scores)-latest, 0):] {
			cells[i] = append(cells[i], decimal(score))
		}
	}
	return cells
}

func tableFile(v view.Formatter, state *event.State) view.File {
	rows := crossTable(state, func(e event.Entrant) string { return picture.Legible(nameIn(e), e.Username) })
	return view.File{Name: fmt.Sprintf("event-%d.png", state.ID), Alt: text.M("event.table_alt"), Draw: func() []byte { return picture.Table(rows) }}
}

const crossTableRows = 64
