package view

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"chessbot/bot/internal/event"
	"chessbot/bot/internal/text"
	"chessbot/storage"
)

// tieBreaks name each format's, in their order: as a column of a phone's screen, and of a CSV file.
var tieBreaks = map[event.Format]struct{ short, all string }{
	event.Swiss:      {"BH-1", "buchholz_cut_1,buchholz,sonneborn_berger,wins"},
	event.RoundRobin: {"DE", "direct_encounter,sonneborn_berger,wins"},
	event.League:     {"DE", "direct_encounter,sonneborn_berger,wins"},
	event.Arena:      {"Perf", "performance"},
}

func decimal(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

// nameIn is an entrant's name for where no markup works.
func nameIn(e event.Entrant) string { return cmp.Or(e.Name, "Anonymous") }

// standings shows the top rows, and one entrant's besides.
func (s Scene) standings(state *event.State, title text.Message, own int) *Reply {
	const topRows, row = 20, "%3s %s %4s %5s"
	rows := []string{fmt.Sprintf(row, "#", text.Column("", 17), "Pts", tieBreaks[state.Format].short)}
	for i, standing := range state.Standings() {
		if i < topRows || standing.Player == own {
			name := text.Column(nameIn(state.Entrants[standing.Player]), 17)
			rows = append(rows, fmt.Sprintf(row, strconv.Itoa(standing.Rank), name, decimal(standing.Points), decimal(standing.TieBreaks[0])))
		}
	}
	r := s.Say(inline(Bold(title), eventName(&state.Event)), s.progress(state), CodeBlock(strings.Join(rows, "\n")))
	if state.Ending != "" {
		return r
	}
	if links := runningLinks(state, own); links != "" {
		r.Lines = append(r.Lines, text.M("event.playing", "Threads", links))
	}
	if len(state.Entrants) > topRows {
		r.Notes = []text.Message{text.M("event.more_rows", "N", len(state.Entrants))}
	}
	return r
}

func (s Scene) progress(state *event.State) text.Message {
	until := relative(s.tx.Wall.Add(state.Until.Since(s.tx.Uptime)).Round(time.Second))
	switch {
	case state.Ending != "":
		return text.For("event_end.", state.Ending)
	case state.Format == event.Arena:
		return text.M("event.arena_ends", "Time", until)
	case state.Format == event.League:
		return eventTerms(&state.Event)
	case state.Resting:
		return text.M("event.resting", "N", state.Round, "Of", state.Rounds, "Time", until)
	}
	return text.M("event.in_round", "N", max(state.Round, 1), "Of", state.Rounds)
}

// runningLinks links as many running games as fit beside the standings, one entrant's first.
func runningLinks(state *event.State, own int) string {
	const most = 40
	var threads []storage.ChannelID
	for _, g := range state.Games {
		switch thread := state.Thread(g); {
		case !g.Open() || thread == 0:
		case slices.Contains(g.Players[:], own):
			threads = slices.Insert(threads, 0, thread)
		default:
			threads = append(threads, thread)
		}
	}
	if len(threads) > most {
		return ChannelLinks(threads[:most]...) + " …"
	}
	return ChannelLinks(threads...)
}
