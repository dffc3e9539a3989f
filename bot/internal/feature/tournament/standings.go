package tournament

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/pairing"
	"chessbot/storage"
)

// standingsReply shows the top rows, and one entrant's besides.
func standingsReply(s view.Scene, state *event.State, title text.Message, own int) *view.Reply {
	r := s.Say(text.Inline(text.Bold(title), eventName(&state.Event)), progress(s, state), standingsBlock(state, 1, own))
	if links := runningLinks(state, own); links != "" && state.Ending == "" {
		r.AddLines(text.M("event.playing", "Threads", links))
	}
	r.AddNotes(moreRows(&state.Event, 1)...)
	return r
}

func decimal(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

// nameIn is an entrant's name for where no markup works.
func nameIn(e event.Entrant) string { return cmp.Or(e.Name, "Anonymous") }

func progress(s view.Scene, state *event.State) text.Message {
	until := text.RelativeTime(s.Tx.Wall.Add(state.Deadline(s.Tx.Uptime).Since(s.Tx.Uptime)).Round(time.Second))
	switch {
	case state.Ending != "":
		return text.For("event_end.", state.Ending)
	case state.Format.Traits().Timed:
		return text.M("event.arena_ends", "Time", until)
	case state.Format.Traits().Slow:
		return eventTerms(&state.Event)
	case state.InBreak:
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
		return text.ChannelLinks(threads[:most]...) + " …"
	}
	return text.ChannelLinks(threads...)
}

// rowsOnAPage of the standings fit a phone's screen.
const rowsOnAPage = 20

// standingsBlock sets a page of the standings, which counts from 1, and one entrant's row besides.
func standingsBlock(state *event.State, page, own int) text.Message {
	const row = "%3s %s %4s %5s"
	rows := []string{fmt.Sprintf(row, "#", text.Column("", 17), "Pts", state.Format.Traits().TieBreak)}
	for i, standing := range state.Standings() {
		if i/rowsOnAPage == page-1 || standing.Player == own {
			name := text.Column(nameIn(state.Entrants[standing.Player]), 17)
			rows = append(rows, fmt.Sprintf(row, strconv.Itoa(standing.Rank), name, decimal(standing.Points), decimal(standing.TieBreaks[0])))
		}
	}
	return text.CodeBlock(strings.Join(rows, "\n"))
}

// moreRows points from a page of the standings to the next, if there is one.
func moreRows(e *event.Event, page int) []text.Message {
	if len(e.Entrants) <= page*rowsOnAPage {
		return nil
	}
	return []text.Message{text.M("event.more_rows", "Page", page+1, "N", len(e.Entrants))}
}

// standingsPage shows a page of the standings, or before the start of the entrants.
func standingsPage(s view.Scene, state *event.State, page int) (*view.Reply, error) {
	if page < 1 || (page-1)*rowsOnAPage >= len(state.Entrants) {
		return nil, text.Refuse("input.no_page", "Page", page)
	}
	r := s.Say(text.Inline(text.Bold(text.M("event.standings")), eventName(&state.Event)), standingsBlock(state, page, pairing.Nobody))
	more := moreRows(&state.Event, page)
	if !state.Started && more != nil {
		more = []text.Message{text.M("games.more", "Command", "event page", "Page", page+1)}
	}
	r.AddNotes(more...)
	return r, nil
}
