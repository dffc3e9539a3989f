package play

import (
	"strings"

	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

func conditional(c *command.Call) (*view.Reply, error) {
	m, err := c.Tx.Running()
	if err == nil {
		err = m.CheckWaiting(c.Member.ID)
	}
	if err != nil {
		return nil, err
	}
	private := c.AnswerPrivately()
	switch typed := command.Arg[string](c, "moves"); strings.ToLower(typed) {
	case "":
		return conditionsReply(c.Scene.Formatter, m, private), nil
	case "clear":
		m.ClearLines()
	default:
		if err := m.AddLine(c.Member.Player, phrase.Line(typed), !private); err != nil {
			return nil, err
		}
	}
	c.Tx.Save(m)
	if !private && len(m.Memo.Lines) > 0 {
		return c.Scene.Say(text.M("slow.noted")), nil
	}
	return conditionsReply(c.Scene.Formatter, m, private), nil
}

func pause(c *command.Call) (*view.Reply, error) {
	if command.Keyword(c, "length") == "off" {
		return resume(c)
	}
	typed := command.Arg[string](c, "length")
	length, fits := phrase.Span(typed, match.ShortestPause, match.LongestPause)
	if typed != "" && !fits {
		return nil, text.Refuse("slow.bad_pause", "Word", text.Quote(typed))
	}
	return nil, c.Tx.Propose(func(m match.Match) (*storage.Offer, error) { return m.OfferPause(c.Member.ID, length) })
}

func resume(c *command.Call) (*view.Reply, error) {
	return nil, c.Tx.Propose(func(m match.Match) (*storage.Offer, error) { return m.OfferResume(c.Member.ID) })
}

// conditionsReply lists the waiting player's lines. In public it lists only those that were given in public,
// and does not tell whether there are others.
func conditionsReply(v view.Formatter, m match.Match, private bool) *view.Reply {
	shown := m.Memo.PublicLines
	if private {
		shown = m.Memo.Lines
	}
	var lines []string
	for _, line := range shown {
		lines = append(lines, strings.Join(view.Movetext(m.Play.Position(), line), " "))
	}
	r := v.Private(text.M("slow.no_lines"))
	if len(lines) > 0 {
		r = v.Private(text.M("slow.lines"), text.CodeBlock(strings.Join(lines, "\n")))
	}
	if !private {
		r.AddNotes(text.M("slow.private_lines"))
	}
	return r
}
