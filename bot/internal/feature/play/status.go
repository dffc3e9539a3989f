package play

import (
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/picture"
	"chessbot/chess"
)

func status(c *command.Call) (*view.Reply, error) {
	m, err := c.Tx.Current()
	if err != nil {
		return nil, err
	}
	return c.Scene.Status(m), nil
}

// showPosition shows a pasted position, which belongs to no game.
func showPosition(c *command.Call, pasted string) (*view.Reply, error) {
	if !phrase.BeginsPosition(pasted) && !phrase.IsLink(pasted) {
		return nil, c.Spec.UnknownArgument(pasted)
	}
	p, err := chess.ParseFEN(chess.Standard, phrase.FEN(pasted))
	if err != nil {
		return nil, err
	}
	c.Scene.Settings.NoPicture = false // The command gives a picture whatever the setting.
	return c.Scene.DiagramOf(picture.View{Position: p, Flipped: command.Arg[bool](c, "flip")}, view.ToMove(p)), nil
}

func showBoard(c *command.Call) (*view.Reply, error) {
	if pasted := command.Arg[string](c, "fen"); pasted != "" {
		return showPosition(c, pasted)
	}
	m, err := c.Tx.Current()
	if err != nil {
		return nil, err
	}
	return c.Scene.Picture(m, command.Arg[bool](c, "flip")), nil
}

func fen(c *command.Call) (*view.Reply, error) {
	m, err := command.ChosenGame(c)
	if err == nil {
		err = m.CheckVisible()
	}
	if err != nil {
		return nil, err
	}
	return c.Scene.Say(text.Raw("`" + m.Play.Position().FEN() + "`")), nil
}
