package command

import (
	"slices"
	"strings"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
)

func move(c *call) (*view.Reply, error) {
	typed := arg[string](c, "move")
	if _, running := c.service.Club.Index.At(c.Place); running && typed == "" {
		return nil, text.Refuse("move.missing")
	} else if !running {
		if _, open := c.tx.Attempt(c.Member.ID, club.OwnSlot); open {
			return solve(c)
		}
	}
	if m, isVoter := asVoter(c); isVoter {
		return voteForMove(c, m, typed)
	}
	return nil, c.tx.Move(c.Member.Player, typed)
}

// moveWithoutName takes no open seat, since "!d6" may be for a dice bot.
func moveWithoutName(c *call) (*view.Reply, error) {
	if m, err := c.tx.Running(); err == nil && (m.Has(c.Member.ID) || m.HasCrowd()) || c.Via == Console {
		return move(c)
	}
	return unknown(c)
}

// moveWithoutPrefix leaves as chat all that is not surely the mover's move.
func moveWithoutPrefix(c *call) (*view.Reply, error) {
	m, err := c.tx.Running()
	if err != nil || !m.MovesOrVotes(c.Member.ID) {
		return nil, errIgnored
	}
	if repliesToBoard := m.Memo.FirstBoard != 0 && c.Board >= m.Memo.FirstBoard; repliesToBoard || m.OwnThread || c.Place.Server.Direct() {
		return move(c)
	}
	return nil, errIgnored
}

func join(c *call) (*view.Reply, error) { return nil, c.tx.Join(c.Member.Player) }

func listMoves(c *call) (*view.Reply, error) {
	from, oneSquare := chess.ParseSquare(keyword(c, "square"))
	if typed := arg[string](c, "square"); typed != "" && !oneSquare {
		return nil, text.Refuse("moves.bad_square", "Word", text.Quote(typed))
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
		return nil, text.Refuse("moves.none", "Side", view.SideName(p.Turn()), "Square", from)
	}
	slices.Sort(sans)
	title := text.M("moves.all", "Side", view.SideName(p.Turn()))
	if oneSquare {
		title = text.M("moves.from", "Square", from)
	}
	return c.scene.Say(title, text.CodeBlock(strings.Join(sans, " "))), nil
}
