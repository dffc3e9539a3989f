package match

import (
	"time"

	"chessbot/bot/internal/core/vote"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

// The lengths of a voting window.
const (
	ShortestWindow = 5 * time.Second
	UsualWindow    = time.Minute
	LongestWindow  = 24 * time.Hour
)

// A Crowd is what a game knows of the channel that plays one side by vote.
type Crowd struct {
	Window time.Duration `json:"window"`
	// Closes is set while a window is open.
	Closes storage.Uptime `json:"closes,omitzero"`
	// Contested is set if somebody other than the starter has voted.
	Contested bool `json:"contested,omitzero"`

	// Board is the message that shows this turn's votes.
	Board storage.MessageID `json:"board,omitzero"`

	// The crowd's last move, which was the game's so manyth ply, had so many of so many votes.
	Ply    int `json:"ply,omitzero"`
	Votes  int `json:"votes,omitzero"`
	Voters int `json:"voters,omitzero"`
}

// HasCrowd reports whether the channel has a seat.
func (m Match) HasCrowd() bool { return m.Memo.Crowd.Window != 0 }

// CrowdToMove reports whether the game waits for votes.
func (m Match) CrowdToMove() bool { return m.Ending == nil && m.Seats[m.Turn()].State == storage.Crowd }

// Voting reports whether a window is open.
func (m Match) Voting() bool { return m.CrowdToMove() && m.Memo.Crowd.Closes != 0 }

// IsVoter reports whether a member is part of the game's crowd.
func (m Match) IsVoter(member storage.UserID) bool {
	return m.HasCrowd() && !m.Plays(member) && !m.challenges(member)
}

// MovesOrVotes reports whether the turn is a member's, alone or with the crowd.
func (m Match) MovesOrVotes(member storage.UserID) bool {
	return m.Seats[m.Turn()].Member == member || m.CrowdToMove() && m.IsVoter(member)
}

// CheckVote returns why the crowd cannot vote now, or nil.
func (m Match) CheckVote() error {
	if !m.CrowdToMove() {
		return text.Refuse(NoVoteNow, "Player", m.Seats[m.Turn()])
	}
	return nil
}

// Decide closes the window and does what the crowd has chosen. It returns the offer if that
// made one, and whether the opponent's line answered. If the crowd is still to move, its turn begins again.
func (m Match) Decide(tally vote.Tally) (offer *storage.Offer, answered bool, err error) {
	crowd, won := &m.Memo.Crowd, tally.Winner()
	crowd.Closes, crowd.Board = 0, 0
	m.RestartTurn()
	switch {
	case won.Move != 0:
		crowd.Ply, crowd.Votes, crowd.Voters = m.Play.Plies()+1, won.Votes, tally.Total()
		answered, err = m.applyAndAnswer(won.Move)
	case won.Choice == vote.Resign:
		m.resign(m.Turn(), 0)
	case won.Choice == vote.Draw:
		offer, _ = m.draw(m.Turn(), 0) // A refusal leaves the crowd to move.
	}
	return offer, answered, err
}

// VoteCloses returns the end of an open window. A vote that came before the board does not shorten it.
func (m Match) VoteCloses() storage.Uptime {
	return max(m.Memo.Crowd.Closes, m.TurnBegan.Add(m.Memo.Crowd.Window))
}
