package match

import (
	"time"

	"chessbot/chess"
	"chessbot/storage"
)

// FirstMoveTime is what a side has for its first move under a minutes or seconds clock.
const FirstMoveTime = 2 * time.Minute

// ClockRuns reports whether the side to move is using up time on a clock.
func (m Match) ClockRuns() bool { return m.Clock.Time > 0 && m.BothMoved() && m.Ending == nil }

// AwaitsFirstMove reports whether FirstMoveTime is running.
func (m Match) AwaitsFirstMove() bool {
	return m.Clock.Time > 0 && !m.Clock.PerMove && !m.BothMoved() && m.Full() && m.Ending == nil
}

// Left returns the time on a side's clock.
func (m Match) Left(side chess.Color) time.Duration {
	if m.ClockRuns() && side == m.Turn() {
		return max(m.TimeLeft[side]-m.Idle(), 0)
	}
	return m.TimeLeft[side]
}

// Overdue reports whether the flag of the side to move has fallen.
func (m Match) Overdue() bool { return m.ClockRuns() && m.Left(m.Turn()) == 0 }

// Allowance returns how long the current turn may last, and what ends the game then.
func (m Match) Allowance(idleTimeout time.Duration) (time.Duration, chess.Cause) {
	switch {
	case m.ClockRuns():
		return m.TimeLeft[m.Turn()], FlagFell
	case m.AwaitsFirstMove():
		return FirstMoveTime, NoFirstMove
	}
	return idleTimeout, Abandoned
}

// Due returns when Tick next has something to do.
func (m Match) Due(idleTimeout time.Duration) storage.Uptime {
	allowance, cause := m.Allowance(idleTimeout)
	if !m.Reminded && m.Seats[m.Turn()].Member != 0 && (cause == Abandoned || m.Clock.PerMove) {
		allowance /= 2
	}
	return m.TurnBegan.Add(allowance)
}

// Tick does what is due: it ends the game, or else notes that the player to
// move is being reminded. It reports whether anything was due.
func (m Match) Tick(idleTimeout time.Duration) bool {
	if m.Now < m.Due(idleTimeout) {
		return false
	}
	switch allowance, cause := m.Allowance(idleTimeout); {
	case m.Idle() < allowance:
		m.Reminded = true
	case cause != FlagFell:
		m.Abort(cause, 0)
	case m.Play.Position().CanWin(m.Turn().Other()):
		m.finish(m.Turn().Other().Wins(), FlagFell, 0)
	default:
		m.finish(chess.Draw, FlagFellNoMaterial, 0)
	}
	return true
}
