package command

import "chessbot/bot/internal/text"

func status(c *call) (*Reply, error) {
	m, err := c.current()
	if err != nil {
		return nil, err
	}
	r := c.show(m)
	r.board.lead = true
	return r, nil
}

func showBoard(c *call) (*Reply, error) {
	flip, err := c.flag("flip")
	if err != nil {
		return nil, err
	}
	m, err := c.current()
	if err != nil {
		return nil, err
	}
	r := c.show(m)
	r.board.picture = !c.Bot.CannotAttach
	r.board.view.Flipped = r.board.view.Flipped != flip
	return r, nil
}

func fen(c *call) (*Reply, error) {
	m, err := c.current()
	if err != nil {
		return nil, err
	}
	return c.say(text.Raw("`" + m.Play.Position().FEN() + "`")), nil
}
