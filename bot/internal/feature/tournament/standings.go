package tournament

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/pairing"
)

// rowsOnAPage of the standings fit a phone's screen.
const rowsOnAPage = 20

// standingsReply shows the top rows, and one entrant's besides.
func standingsReply(s view.Scene, state *event.State, title text.Message, own int) *view.Reply {
	r := s.Say(text.Inline(text.Bold(title), eventName(&state.Event)))
	r.AddLines(append(scoreLine(state), progress(s, state))...)
	r.AddLines(append(holdLine(&state.Event), standingsBlock(state, 1, own))...)
	r.AddNotes(moreRows(&state.Event, 1)...)
	if state.Ending == "" {
		addRunningGames(s.Formatter, r, state, own)
	}
	return r
}

func decimal(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

// halves writes points as chess players do: "½", "1½".
func halves(points float64) string {
	if points == 0.5 {
		return "½"
	}
	return strings.Replace(decimal(points), ".5", "½", 1)
}

// nameIn is an entrant's name for where no markup works.
func nameIn(e event.Entrant) string { return cmp.Or(e.Name, "Anonymous") }

func holdLine(e *event.Event) []text.Message {
	if !e.OnHold {
		return nil
	}
	return []text.Message{text.M("event.on_hold")}
}

func progress(s view.Scene, state *event.State) text.Message {
	until := text.RelativeTime(s.Tx.Wall.Add(state.Deadline(s.Tx.Uptime).Since(s.Tx.Uptime)).Round(time.Second))
	switch {
	case state.Ending != "":
		return text.For("event_end.", state.Ending)
	case state.Format.Traits().Timed:
		return text.M("event.arena_ends", "Time", until)
	case state.Format.Traits().Slow:
		return eventTerms(&state.Event)
	case state.InBreak && state.OnHold:
		return text.M("event.after_round", "N", state.Round, "Of", state.Rounds)
	case state.InBreak:
		return text.M("event.resting", "N", state.Round, "Of", state.Rounds, "Time", until)
	}
	return text.M("event.in_round", "N", max(state.Round, 1), "Of", state.Rounds)
}

// addRunningGames links as many running games as the message has room for, one entrant's first.
func addRunningGames(v view.Formatter, r *view.Reply, state *event.State, own int) {
	var running []event.Game
	for _, g := range state.Games {
		switch {
		case !g.Open() || state.Thread(g) == 0:
		case slices.Contains(g.Players[:], own):
			running = slices.Insert(running, 0, g)
		default:
			running = append(running, g)
		}
	}
	if len(running) == 0 {
		return
	}
	r.AddLines(text.M("event.playing"))
	const usable = 1950 // A message has 2,000 characters, and the last line needs some.
	room := usable - lengthOf(r.Text())
	for i, g := range running {
		line := pairingLine(v, state, g)
		if room -= lengthOf(v.Printer.Print(line)) + 1; room < 0 {
			r.AddLines(text.M("event.more_games", "Games", len(running)-i))
			return
		}
		r.AddLines(line)
	}
}

// lengthOf counts as Discord does, for which an emoji is two characters.
func lengthOf(s string) int { return len(utf16.Encode([]rune(s))) }

const rowFormat, nameWidth = "%3s %s %4s %5s", 17

func standingsHeading(tieBreak string) string {
	return strings.TrimRight(fmt.Sprintf(rowFormat, "#", text.Column("", nameWidth), "Pts", tieBreak), " ")
}

func standingsRow(s pairing.Standing, e event.Entrant) string {
	row := fmt.Sprintf(rowFormat, strconv.Itoa(s.Rank), text.Column(nameIn(e), nameWidth), decimal(s.Points), firstTieBreak(s))
	return strings.TrimRight(row, " ")
}

func firstTieBreak(s pairing.Standing) string {
	if len(s.TieBreaks) == 0 {
		return ""
	}
	return decimal(s.TieBreaks[0])
}

// showsBoards reports whether an event's standings have a row for each board, and not for each entrant.
func showsBoards(e *event.Event) bool { return e.Started && e.Format.Traits().HasTeams }

func rowCount(e *event.Event) int {
	if showsBoards(e) {
		return len(e.LineUp())
	}
	return len(e.Entrants)
}

// standingsBlock sets a page of the standings, which counts from 1, and one entrant's row besides.
func standingsBlock(state *event.State, page, own int) text.Message {
	if showsBoards(&state.Event) {
		return boardsBlock(state, page, own)
	}
	rows := []string{standingsHeading(state.Format.Traits().TieBreak)}
	for i, standing := range state.Standings() {
		if i/rowsOnAPage == page-1 || standing.Player == own {
			rows = append(rows, standingsRow(standing, state.Entrants[standing.Player]))
		}
	}
	return text.CodeBlock(strings.Join(rows, "\n"))
}

// moreRows points from a page of the standings to the next, if there is one.
func moreRows(e *event.Event, page int) []text.Message {
	switch {
	case rowCount(e) <= page*rowsOnAPage:
		return nil
	case !e.Started:
		return []text.Message{text.M("games.more", "Command", "event page", "Page", page+1)}
	}
	return []text.Message{text.M("event.more_rows", "Page", page+1, "N", rowCount(e))}
}

// standingsPage shows a page of the standings, or before the start of the entrants.
func standingsPage(s view.Scene, state *event.State, page int) (*view.Reply, error) {
	if page < 1 || page > (rowCount(&state.Event)+rowsOnAPage-1)/rowsOnAPage {
		return nil, text.Refuse("input.no_page", "Page", page)
	}
	r := s.Say(text.Inline(text.Bold(text.M("event.standings")), eventName(&state.Event)))
	r.AddLines(append(scoreLine(state), standingsBlock(state, page, pairing.Nobody))...)
	r.AddNotes(moreRows(&state.Event, page)...)
	return r, nil
}
