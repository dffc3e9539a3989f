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

// AwaitsFirstMove reports whether FirstMoveTime is running, or an event's grace.
func (m Match) AwaitsFirstMove() bool {
	return (m.Fast() || m.InEvent()) && !m.BothMoved() && m.Full() && m.Ending == nil
}

// Fast reports whether the game is played on a clock of minutes or seconds.
func (m Match) Fast() bool { return m.Clock.Time > 0 && !m.Clock.PerMove }

// Left returns the time on a side's clock. The computer's is charged when it moves.
func (m Match) Left(side chess.Color) time.Duration {
	if m.ClockRuns() && side == m.Turn() && !m.ComputerToMove() {
		return max(m.TimeLeft[side]-m.Idle(), 0)
	}
	return m.TimeLeft[side]
}

// ThinkingTime returns the most that the side to move should spend on this move.
func (m Match) ThinkingTime() time.Duration {
	const movesToGo, least, ample = 25, time.Millisecond, time.Minute
	if !m.Fast() {
		return ample
	}
	left := m.Left(m.Turn())
	return max(min(left/movesToGo+m.Clock.Increment/2, left/2), least)
}

// Overdue reports whether the flag of the side to move has fallen.
func (m Match) Overdue() bool { return m.ClockRuns() && m.Left(m.Turn()) == 0 }

// Allowance returns how long the current turn may last, and what ends the game then.
func (m Match) Allowance(idleTimeout time.Duration) (time.Duration, chess.Cause) {
	switch {
	case m.ClockRuns():
		return m.TimeLeft[m.Turn()], FlagFell
	case m.AwaitsFirstMove() && m.InEvent():
		return m.Memo.Event.Grace, NoShow
	case m.AwaitsFirstMove():
		return FirstMoveTime, NoFirstMove
	}
	return idleTimeout, Abandoned
}

// Due returns when Tick next has something to do, or an open window closes.
func (m Match) Due(idleTimeout time.Duration) storage.Uptime {
	if m.Shut() || m.Voting() {
		return m.Deadline(idleTimeout)
	}
	allowance, cause := m.Allowance(idleTimeout)
	if !m.Reminded && m.Awaited().Member != 0 && (cause == Abandoned || m.Clock.PerMove) {
		allowance /= 2
	}
	return m.whenIdleFor(allowance)
}

// Deadline returns when the game ends unless somebody moves, or an open window closes.
func (m Match) Deadline(idleTimeout time.Duration) storage.Uptime {
	switch {
	case m.Shut():
		return m.Memo.ShutSince.Add(idleTimeout)
	case m.Voting():
		return m.VoteCloses()
	}
	allowance, _ := m.Allowance(idleTimeout)
	return m.whenIdleFor(allowance)
}

// OnCalendar returns when a moment will come, if the bot stays up.
func (m Match) OnCalendar(moment storage.Uptime) time.Time { return m.Wall.Add(moment.Since(m.Now)) }

// Tick does what is due: it ends the game, or else notes that the player to
// move is being reminded. It reports whether anything was due.
func (m Match) Tick(idleTimeout time.Duration) bool {
	if m.Now < m.Due(idleTimeout) {
		return false
	}
	switch allowance, cause := m.Allowance(idleTimeout); {
	case m.Shut():
		m.Abort(ChannelShut, 0)
	case m.Idle() < allowance:
		m.Reminded = true
	case cause == NoShow:
		m.finish(m.Turn().Other().Wins(), NoShow, 0)
	case cause != FlagFell:
		m.Abort(cause, 0)
	default:
		m.dropFlag()
	}
	return true
}

func (m Match) dropFlag() {
	if m.canWin(m.Turn().Other()) {
		m.finish(m.Turn().Other().Wins(), FlagFell, 0)
	} else {
		m.finish(chess.Draw, FlagFellNoMaterial, 0)
	}
}
