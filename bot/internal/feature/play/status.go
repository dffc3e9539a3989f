package play

import (
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
)

func status(c *command.Call) (*view.Reply, error) {
	m, err := c.Tx.Current()
	if err != nil {
		return nil, err
	}
	return c.Scene.Status(m), nil
}

func showBoard(c *command.Call) (*view.Reply, error) {
	m, err := c.Tx.Current()
	if err != nil {
		return nil, err
	}
	return c.Scene.Picture(m, command.Arg[bool](c, "flip")), nil
}

func fen(c *command.Call) (*view.Reply, error) {
	m, err := command.ChosenGame(c)
	if err != nil {
		return nil, err
	}
	return c.Scene.Say(text.Raw("`" + m.Play.Position().FEN() + "`")), nil
}
