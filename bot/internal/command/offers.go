package command

import (
	"chessbot/bot/internal/match"
	"chessbot/bot/internal/view"
	"chessbot/chess"
	"chessbot/storage"
)

func draw(c *call) (*view.Reply, error) {
	return nil, c.tx.Propose(func(m match.Match) (*storage.Offer, error) { return m.Draw(c.Member.ID) })
}

func undo(c *call) (*view.Reply, error) {
	return nil, c.tx.Propose(func(m match.Match) (*storage.Offer, error) { return m.Undo(c.Member.ID) })
}

var rulings = map[string]chess.Result{"white": chess.WhiteWins, "black": chess.BlackWins, "draw": chess.Draw}

func end(c *call) (*view.Reply, error) {
	ruling, rules := rulings[keyword(c, "result")]
	if typed := arg[string](c, "result"); typed != "" && !rules {
		return nil, c.cmd.unknownArgument(typed)
	}
	return nil, c.tx.Propose(func(m match.Match) (*storage.Offer, error) {
		if rules {
			return nil, m.Rule(c.Member.ID, c.Member.Admin, ruling)
		}
		return m.End(c.Member.ID, c.Member.Admin)
	})
}

func resign(c *call) (*view.Reply, error) {
	return nil, c.tx.Propose(func(m match.Match) (*storage.Offer, error) { return nil, m.Resign(c.Member.ID) })
}

func decline(c *call) (*view.Reply, error) { return nil, c.tx.Decline(c.Member.ID, "") }
