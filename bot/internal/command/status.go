package command

import (
	"chessbot/bot/internal/text"
	"chessbot/bot/internal/view"
)

func status(c *call) (*view.Reply, error) {
	m, err := c.tx.Current()
	if err != nil {
		return nil, err
	}
	return c.scene.Status(m), nil
}

func showBoard(c *call) (*view.Reply, error) {
	m, err := c.tx.Current()
	if err != nil {
		return nil, err
	}
	return c.scene.Picture(m, arg[bool](c, "flip")), nil
}

func fen(c *call) (*view.Reply, error) {
	m, err := c.tx.Current()
	if err != nil {
		return nil, err
	}
	return c.scene.Say(text.Raw("`" + m.Play.Position().FEN() + "`")), nil
}
