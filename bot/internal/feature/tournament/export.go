package tournament

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/pairing"
)

// exportReply gives an event's games, its standings and, if the format has one, its report for FIDE.
func exportReply(s view.Scene, state *event.State) *view.Reply {
	r := s.Say(text.M("event.export", "Name", eventName(&state.Event)))
	attach := func(extension, content string) {
		if content != "" {
			r.Attach(view.File{Name: fmt.Sprintf("event-%d.%s", state.ID, extension), Draw: view.Drawn([]byte(content))})
		}
	}
	var games []string
	for _, g := range state.Games {
		m, err := s.Tx.Numbered(g.ID)
		if err != nil {
			m, err = s.Tx.In(state.Thread(g)).Numbered(g.ID)
		}
		if err == nil {
			games = append(games, s.PGN(m).String())
		}
	}
	attach("pgn", strings.Join(games, "\n"))
	attach("csv", writeCSV(state))
	if state.Format.Traits().HasTRF {
		attach("trf", writeTRF(state))
	}
	return r
}

// titleIn is an event's name for a file or a picture.
func titleIn(e *event.Event) string {
	if e.Name == "" && e.Format.Traits().HasTeams {
		return e.Teams[0] + " vs " + e.Teams[1]
	}
	return cmp.Or(e.Name, numberedTitle(e))
}

func writeCSV(state *event.State) string {
	traits := state.Format.Traits()
	rows := [][]string{slices.Concat(csvHeading, traits.Columns)}
	if traits.HasTeams {
		rows[0] = append(rows[0], "team")
	}
	for _, s := range state.Standings() {
		e := state.Entrants[s.Player]
		row := csvRow(s, e)
		if traits.HasTeams {
			row = append(row, withoutFormula(state.Teams[e.Team]))
		}
		rows = append(rows, row)
	}
	return csvFile(rows)
}

// writeTRF leaves out a round that is still being played, from the ranks too.
func writeTRF(state *event.State) string {
	finished := *state
	if !state.Format.Traits().Slow && state.Ending == "" && slices.ContainsFunc(state.Games, event.Game.Open) {
		finished.Round--
		finished.Games = slices.DeleteFunc(slices.Clone(state.Games), func(g event.Game) bool { return g.Round == state.Round })
	}
	t, order := finished.Sheet()
	t.Name = titleIn(&state.Event)
	for i := range t.Players {
		e := state.Entrants[order[i]]
		t.Players[i].Name = cmp.Or(pairing.ASCII(nameIn(e)), pairing.ASCII(e.Username), fmt.Sprint("Player ", i+1))
	}
	standings := finished.Standings()
	for i := range standings {
		standings[i].Player = slices.Index(order, standings[i].Player)
	}
	return t.TRF(standings)
}

// formulaStart matches where a spreadsheet could take text for a formula, whatever it parts the cells at.
var formulaStart = regexp.MustCompile(`(^|[;,\t\r\n])([\s"]*[=+\-@])`)

func withoutFormula(text string) string { return formulaStart.ReplaceAllString(text, "$1'$2") }

func numberedTitle(e *event.Event) string {
	return fmt.Sprintf("%s #%d", view.Capitalised(string(e.Format)), e.ID)
}

var csvHeading = []string{"rank", "id", "name", "points"}

func csvRow(s pairing.Standing, e event.Entrant) []string {
	row := []string{strconv.Itoa(s.Rank), "", withoutFormula(nameIn(e)), decimal(s.Points)}
	if e.Member != 0 {
		row[1] = strconv.FormatUint(uint64(e.Member), 10)
	}
	for _, value := range s.TieBreaks {
		row = append(row, decimal(value))
	}
	return row
}

func csvFile(rows [][]string) string {
	file := bytes.NewBufferString("\ufeff") // Spreadsheets know UTF-8 by this mark.
	_ = csv.NewWriter(file).WriteAll(rows)  // A buffer never fails.
	return file.String()
}
