package command

import (
	"strconv"
	"strings"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

// chosenGame returns the game whose id is the argument, else the current one. One that the author may not read is unknown.
func chosenGame(c *call) (match.Match, error) {
	if arg[string](c, "game") == "" {
		return c.tx.Current()
	}
	id, err := gameID(c)
	if err != nil {
		return match.Match{}, err
	}
	m, err := c.tx.Anywhere(id)
	if err == nil && !c.mayRead(m) {
		return match.Match{}, text.Refuse(club.UnknownGame, "N", uint64(id))
	}
	return m, err
}

func gameID(c *call) (storage.GameID, error) {
	typed := arg[string](c, "game")
	id, err := strconv.ParseUint(strings.TrimPrefix(typed, "#"), 10, 63)
	if err != nil {
		return 0, text.Refuse("game.bad_id", "Word", text.Quote(typed))
	}
	return storage.GameID(id), nil
}

func pgn(c *call) (*view.Reply, error) {
	m, err := chosenGame(c)
	if err != nil {
		return nil, err
	}
	return c.scene.PGN(m)
}

func moveLog(c *call) (*view.Reply, error) {
	m, err := chosenGame(c)
	if err != nil {
		return nil, err
	}
	return c.scene.Log(m), nil
}

func review(c *call) (*view.Reply, error) { return nil, order(c, club.Review) }

func animate(c *call) (*view.Reply, error) { return nil, order(c, club.Animation) }

func order(c *call, kind club.ReportKind) error {
	m, err := chosenGame(c)
	if err == nil {
		err = c.tx.OrderReport(kind, m, c.Member.ID)
	}
	if err == nil && kind == club.Animation && c.Access.CannotAttach {
		return text.Refuse("fault.cannot_attach")
	}
	return err
}
