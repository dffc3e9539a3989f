package match

import (
	"time"

	"chessbot/storage"
)

// This file decides whether a game's time runs. It does not while the bot cannot post the board, since
// the players could then neither see a move nor be answered. Every clock, grace, reminder and voting
// window is derived from what is here, so none of them needs a rule of its own.

// Shut reports whether the bot cannot post in the game's channel.
func (m Match) Shut() bool { return m.Memo.ShutSince != 0 }

// SetShut notes whether the bot is kept from posting, and reports whether that is a change.
// When the channel opens again, the turn goes on with the time that it had used.
func (m Match) SetShut(shut bool) (changed bool) {
	switch {
	case shut == m.Shut():
		return false
	case shut:
		m.Memo.ShutSince = max(m.Now, 1) // Zero would mean that it is not shut.
		return true
	}
	if m.Voting() {
		m.Memo.Crowd.Closes = m.Memo.Crowd.Closes.Add(m.Now.Since(m.Memo.ShutSince))
	}
	m.TurnBegan = m.Now.Add(-m.Idle())
	if m.Paused() {
		m.Memo.Pause.From = m.Now // Idle has already left out the earlier part of the pause.
	} else {
		m.Memo.Pause = Pause{}
	}
	m.Memo.ShutSince = 0
	return true
}

// Idle returns how much time the side to move has used in this turn.
func (m Match) Idle() time.Duration {
	until := m.Now
	if m.Shut() {
		until = min(until, m.Memo.ShutSince)
	}
	return until.Since(m.TurnBegan) - m.Memo.Pause.within(m.TurnBegan, until)
}

// whenIdleFor returns the moment at which Idle reaches a length, if time goes on running.
func (m Match) whenIdleFor(length time.Duration) storage.Uptime {
	due := m.TurnBegan.Add(length)
	if due <= m.Memo.Pause.From {
		return due
	}
	return due.Add(m.Memo.Pause.within(m.TurnBegan, m.Memo.Pause.Until))
}
