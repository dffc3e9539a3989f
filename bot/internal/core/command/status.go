package command

import (
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/lang/text"
)

func status(c *call) (*view.Reply, error) {
	if e, running := eventAtHome(c); running && c.tx.Game(c.Place) == nil {
		return showEvent(c, &e)
	}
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
	m, err := chosenGame(c)
	if err != nil {
		return nil, err
	}
	return c.scene.Say(text.Raw("`" + m.Play.Position().FEN() + "`")), nil
}

// eventAtHome returns the event that is being played with its home in this channel.
func eventAtHome(c *call) (e event.Event, running bool) {
	e, found := c.tx.EventAt(c.Place.Channel)
	return e, found && e.Home == c.Place.Channel && e.Started && e.Ending == ""
}
