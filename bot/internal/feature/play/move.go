package play

import (
	"slices"
	"strings"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
)

func move(c *command.Call) (*view.Reply, error) {
	typed := command.Arg[string](c, "move")
	if _, running := c.Service.Club.Index.At(c.Place); running && typed == "" {
		return nil, text.Refuse("move.missing")
	}
	if m, isVoter := asVoter(c); isVoter {
		return voteForMove(c, m, typed)
	}
	return nil, c.Tx.Move(c.Member.Player, typed)
}

// moveWithoutName takes no open seat, since "!d6" may be for a dice bot.
func moveWithoutName(c *command.Call) (*view.Reply, error) {
	if m, err := c.Tx.Running(); err == nil && (m.Has(c.Member.ID) || m.HasCrowd()) || c.Via == command.Console {
		return move(c)
	}
	return command.Unknown(c)
}

// moveWithoutPrefix leaves as chat all that is not surely the mover's move.
func moveWithoutPrefix(c *command.Call) (*view.Reply, error) {
	m, err := c.Tx.Running()
	if err != nil || !m.MovesOrVotes(c.Member.ID) {
		return nil, command.ErrIgnored
	}
	if repliesToBoard := m.Memo.FirstBoard != 0 && c.RepliesTo.IsBoard && c.RepliesTo.ID >= m.Memo.FirstBoard; repliesToBoard ||
		m.OwnThread || c.Place.Server.Direct() {
		return move(c)
	}
	return nil, command.ErrIgnored
}

func join(c *command.Call) (*view.Reply, error) { return nil, c.Tx.Join(c.Member.Player) }

func listMoves(c *command.Call) (*view.Reply, error) {
	from, oneSquare := chess.ParseSquare(command.Keyword(c, "square"))
	if typed := command.Arg[string](c, "square"); typed != "" && !oneSquare {
		return nil, text.Refuse("moves.bad_square", "Word", text.Quote(typed))
	}
	m, err := c.Tx.Running()
	if err == nil {
		err = m.CheckVisible()
	}
	if err != nil {
		return nil, err
	}
	p := m.Play.Position()
	var sans []string
	for _, legal := range p.AppendMoves(nil) {
		if !oneSquare || legal.From() == from {
			sans = append(sans, spelling(c.Member.Letters, m.Play, legal))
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
	return c.Scene.Say(title, text.CodeBlock(strings.Join(sans, " "))), nil
}

func readsAsMove(words []string) bool {
	_, err := phrase.ReadMove(strings.Join(words, " "), phrase.Short)
	return !phrase.Unreadable(err)
}

// hearsMove reports whether a message without a prefix could be a move, by where it is and who wrote it.
func hearsMove(c *club.Club, req command.Request) bool {
	game, running := c.Index.At(req.Place)
	mayMove := game.Has(req.Member.ID) || game.Crowd || req.Missed
	isForTheGame := req.RepliesTo.IsBoard || game.OwnThread || req.Place.Server.Direct()
	if !running || !mayMove || !isForTheGame || view.DiagramFEN(req.RepliesTo.Content) != "" {
		return false
	}
	_, err := phrase.ReadMove(req.Text, phrase.Chat)
	return err == nil
}
