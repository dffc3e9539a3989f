package match

import (
	"cmp"
	"time"

	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

// ApplyComputerMove plays the computer's move, and charges it for its thinking alone.
// If that took all its time, its flag falls instead.
func (m Match) ApplyComputerMove(move chess.Move, took time.Duration, wellAhead bool) error {
	if m.ClockRuns() && took >= m.TimeLeft[m.Turn()] {
		m.TimeLeft[m.Turn()] = 0
		m.dropFlag()
		return nil
	}
	if m.ClockRuns() && !m.Clock.PerMove {
		m.TimeLeft[m.Turn()] -= took
	}
	if !wellAhead {
		m.Memo.AheadSince = 0
	} else if m.Memo.AheadSince == 0 {
		m.Memo.AheadSince = m.Play.Plies() + 1
	}
	return m.Apply(move)
}

// Hint notes that a member asks for one. It reports whether they have asked before in this position.
func (m Match) Hint(member storage.UserID) (again bool, err error) {
	if m.Plays(member) && !m.Alone() {
		return false, text.Refuse(NoHintsHere)
	}
	if !m.Plays(member) {
		return false, text.Refuse(NotAPlayer)
	}
	if err := cmp.Or(m.CheckTurn(member), m.CheckVisible()); err != nil {
		return false, err
	}
	again, m.Memo.Hinted = m.Memo.Hinted == m.Revision+1, m.Revision+1
	return again, nil
}
