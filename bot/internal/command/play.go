package command

import (
	"slices"
	"strings"

	"chessbot/bot/internal/text"
	"chessbot/bot/internal/view"
	"chessbot/chess"
)

func move(c *call) (*view.Reply, error) {
	typed := arg[string](c, "move")
	if typed == "" && c.tx.Game(c.Place) != nil {
		return nil, view.Refuse("move.missing")
	}
	return nil, c.tx.Move(c.Member.Player, typed)
}

func join(c *call) (*view.Reply, error) { return nil, c.tx.Join(c.Member.Player) }

func listMoves(c *call) (*view.Reply, error) {
	from, oneSquare := chess.ParseSquare(keyword(c, "square"))
	if typed := arg[string](c, "square"); typed != "" && !oneSquare {
		return nil, view.Refuse("moves.bad_square", "Word", text.Quote(typed))
	}
	m, err := c.tx.Running()
	if err != nil {
		return nil, err
	}
	p := m.Play.Position()
	var sans []string
	for _, legal := range p.AppendMoves(nil) {
		if !oneSquare || legal.From() == from {
			sans = append(sans, p.SAN(legal))
		}
	}
	if len(sans) == 0 {
		return nil, view.Refuse("moves.none", "Side", view.SideName(p.Turn()), "Square", from)
	}
	slices.Sort(sans)
	title := text.M("moves.all", "Side", view.SideName(p.Turn()))
	if oneSquare {
		title = text.M("moves.from", "Square", from)
	}
	return c.scene.Say(title, view.CodeBlock(strings.Join(sans, " "))), nil
}
