package view

import (
	"strconv"
	"time"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/vote"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
)

// ChoiceName words what a vote is for.
func ChoiceName(p chess.Position, c vote.Choice) text.Message {
	switch c {
	case vote.Resign:
		return text.M("crowd.resign")
	case vote.Draw:
		return text.M("crowd.draw")
	}
	return text.Raw(p.SAN(c.Move))
}

// crowdLines tell how the crowd came to its last move, and how its vote stands.
func (s Scene) crowdLines(m match.Match) (lines []text.Message) {
	const leadingMoves = 5
	crowd := m.Memo.Crowd
	if crowd.Ply > 0 && m.Play.Plies() <= crowd.Ply+1 {
		lines = append(lines, text.M("crowd.share", "Votes", crowd.Votes, "Voters", crowd.Voters))
	}
	if !m.CrowdToMove() {
		return lines
	}
	if !m.Voting() {
		return append(lines, text.M("crowd.vote", "Window", text.Exact(crowd.Window)))
	}
	var counts []text.Message
	moves := 0
	for _, o := range s.Tx.In(m.Place.Channel).Polls().Current().Tally.Ranked() {
		if o.Move != 0 {
			moves++
		}
		if o.Move == 0 || moves <= leadingMoves {
			counts = append(counts, text.Join[any](" ", ChoiceName(m.Play.Position(), o.Choice), strconv.Itoa(o.Votes)))
		}
	}
	return append(lines, text.M("crowd.voting", "Time", text.RelativeTime(m.OnCalendar(m.VoteCloses()).Round(time.Second))),
		text.Inline(counts...))
}

// Tally is a crowd's board as it is edited.
func (s Scene) Tally(m match.Match) *Reply { return s.board(m) }
