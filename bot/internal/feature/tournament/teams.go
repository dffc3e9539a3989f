package tournament

import (
	"fmt"
	"slices"
	"strings"

	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/lang/text"
)

// teamsOf is "Reds vs Blues".
func teamsOf(e *event.Event) text.Message {
	return text.M("event.teams", "First", text.Plain(e.Teams[0]), "Second", text.Plain(e.Teams[1]))
}

// scoreLine leads a team match's standings. Any other event has none.
func scoreLine(state *event.State) []text.Message {
	if !showsBoards(&state.Event) {
		return nil
	}
	score := state.Score()
	line := fmt.Sprintf("%s %s - %s %s", text.Plain(state.Teams[0]), decimal(score[0]), decimal(score[1]), text.Plain(state.Teams[1]))
	return []text.Message{text.Bold(text.Raw(line))}
}

// verdictOf says who has won a team match.
func verdictOf(e *event.Event, winners []int) text.Message {
	if len(winners) == 0 {
		return text.M("event.match_drawn")
	}
	return text.M("event.match_won", "Team", text.Plain(e.Teams[e.Entrants[winners[0]].Team]))
}

// boardsBlock sets a page of a match's boards, and one entrant's besides. The first team is on the left.
func boardsBlock(state *event.State, page, own int) text.Message {
	const width = 11
	var rows []string
	points := state.Points()
	for i, players := range state.LineUp() {
		if i/rowsOnAPage != page-1 && !slices.Contains(players[:], own) {
			continue
		}
		left, right := "", ""
		if points[players[0]]+points[players[1]] > 0 {
			left, right = halves(points[players[0]]), halves(points[players[1]])
		}
		row := fmt.Sprintf("%2d %s %2s-%-2s %s", i+1,
			text.Column(nameIn(state.Entrants[players[0]]), width), left, right, text.Column(nameIn(state.Entrants[players[1]]), width))
		rows = append(rows, strings.TrimRight(row, " "))
	}
	return text.CodeBlock(strings.Join(rows, "\n"))
}

func reservesReply(s view.Scene, e *event.Event, page int) *view.Reply {
	r := s.Say(text.M("event.reserves", "Name", eventName(e)))
	pingEntrants(s, r, view.OnPage(e.Reserves(), page, event.PingsOnAPage))
	return r
}
