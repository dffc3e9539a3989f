package study

import (
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
)

func showPGN(c *command.Call) (*view.Reply, error) {
	m, err := command.ChosenGame(c)
	if err != nil {
		return nil, err
	}
	return pgnReply(c.Scene, m)
}

func moveLog(c *command.Call) (*view.Reply, error) {
	m, err := command.ChosenGame(c)
	if err != nil {
		return nil, err
	}
	return logReply(c.Scene.Formatter, m), nil
}

func orderReview(c *command.Call) (*view.Reply, error) { return nil, order(c, reviewReport) }

func orderAnimation(c *command.Call) (*view.Reply, error) { return nil, order(c, animation) }

func order(c *command.Call, kind reportKind) error {
	m, err := command.ChosenGame(c)
	if err == nil {
		err = orderReport(c.Tx, kind, m, c.Member.ID)
	}
	if err == nil && kind == animation && c.Access.CannotAttach {
		return text.Refuse("fault.cannot_attach")
	}
	return err
}
