package computer

import (
	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/engine/level"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

// stepButton starts a finished game again, against the next opponent up or down.
const stepButton view.Subject = "step"

// nextOpponent returns the member's side in a finished game against the computer, and the level that the
// result suggests for their next.
func nextOpponent(m match.Match) (side chess.Color, next level.Level, exists bool) {
	if m.Seats[side].State == storage.Computer {
		side = side.Other()
	}
	if m.Ending == nil || m.Seats[side].State != storage.Taken || m.Seats[side.Other()].State != storage.Computer {
		return side, 0, false
	}
	switch played := level.Level(m.Seats[side.Other()].Level); m.Ending.Result {
	case side.Wins():
		next, exists = played.Stronger()
	case side.Other().Wins():
		next, exists = played.Weaker()
	default:
	}
	return side, next, exists
}

func stepButtons(_ view.Scene, m match.Match) []view.Button {
	side, _, exists := nextOpponent(m)
	if !exists {
		return nil
	}
	label := text.Key("button.weaker")
	if m.Ending.Result == side.Wins() {
		label = "button.stronger"
	}
	return []view.Button{view.NewButton(view.ButtonID{Subject: stepButton, Game: m.ID}, label)}
}

// pressStep works until another game is started in the channel.
func pressStep(c *command.Call) (*view.Reply, error) {
	m, err := c.Tx.Current()
	if err != nil || m.ID != c.Button.Game {
		return nil, command.ErrLapsed
	}
	side, next, exists := nextOpponent(m)
	switch {
	case !exists:
		return nil, command.ErrLapsed
	case m.Seats[side].Member != c.Member.ID:
		return nil, text.Refuse("start.not_last_player")
	}
	terms := club.TermsOf(m, side)
	terms.Opponent.Level = int(next)
	terms.Starter, terms.Parent, terms.PrivateThread = c.Member.Player, c.Access.Parent, c.Access.PrivateThread
	_, err = c.Tx.Start(terms)
	return nil, err
}
