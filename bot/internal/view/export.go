package view

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"chessbot/bot/internal/event"
	"chessbot/bot/internal/text"
)

// titleIn is an event's name for a file.
func titleIn(e *event.Event) string {
	return cmp.Or(e.Name, fmt.Sprintf("%s #%d", capitalised(string(e.Format)), e.ID))
}

// Export gives an event's games, its standings and, but for an arena, its report for FIDE.
func (s Scene) Export(state *event.State) *Reply {
	r := s.Say(text.M("event.export", "Name", eventName(&state.Event)))
	attach := func(extension, content string) {
		if content != "" {
			r.files = append(r.files, file{name: fmt.Sprintf("event-%d.%s", state.ID, extension), draw: drawn([]byte(content))})
		}
	}
	var games []string
	for _, g := range state.Games {
		m, err := s.tx.Numbered(g.ID)
		if err != nil {
			m, err = s.tx.In(state.Thread(g)).Numbered(g.ID)
		}
		if err == nil {
			games = append(games, s.writePGN(m, &state.Event))
		}
	}
	attach("pgn", strings.Join(games, "\n"))
	attach("csv", writeCSV(state))
	if state.Format != event.Arena {
		attach("trf", writeTRF(state))
	}
	return r
}

func writeCSV(state *event.State) string {
	rows := [][]string{strings.Split("rank,id,name,points,"+tieBreaks[state.Format].all, ",")}
	for _, s := range state.Standings() {
		e := state.Entrants[s.Player]
		row := []string{strconv.Itoa(s.Rank), "", nameIn(e), decimal(s.Points)}
		if e.Member != 0 {
			row[1] = strconv.FormatUint(uint64(e.Member), 10)
		}
		if strings.IndexAny(strings.TrimSpace(row[2]), "=+-@") == 0 { // a spreadsheet would run it
			row[2] = "'" + row[2]
		}
		for _, value := range s.TieBreaks {
			row = append(row, decimal(value))
		}
		rows = append(rows, row)
	}
	file := bytes.NewBufferString("\ufeff") // by which spreadsheets know UTF-8
	_ = csv.NewWriter(file).WriteAll(rows)  // a buffer never fails
	return file.String()
}

// writeTRF leaves out a round of a Swiss that is still being played.
func writeTRF(state *event.State) string {
	t, order := state.Sheet()
	t.Name = titleIn(&state.Event)
	unfinished := state.Format != event.League && state.Ending == "" && slices.ContainsFunc(state.Games, event.Game.Open)
	for i := range t.Players {
		t.Players[i].Name = nameIn(state.Entrants[order[i]])
		if unfinished {
			t.Players[i].Cells = t.Players[i].Cells[:state.Round-1]
		}
	}
	standings := state.Standings()
	for i := range standings {
		standings[i].Player = slices.Index(order, standings[i].Player)
	}
	return t.TRF(standings)
}
