package command

import (
	"strings"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

func conditional(c *call) (*view.Reply, error) {
	m, err := c.tx.Running()
	if err == nil {
		err = m.CheckWaiting(c.Member.ID)
	}
	if err != nil {
		return nil, err
	}
	private := c.answerPrivately()
	switch typed := arg[string](c, "moves"); strings.ToLower(typed) {
	case "":
		return c.scene.Conditions(m, private), nil
	case "clear":
		m.ClearLines()
	default:
		if err := m.AddLine(c.Member.ID, phrase.Line(typed), !private); err != nil {
			return nil, err
		}
	}
	c.tx.Save(m)
	if !private && len(m.Memo.Lines) > 0 {
		return c.scene.Say(text.M("slow.noted")), nil
	}
	return c.scene.Conditions(m, private), nil
}

func pause(c *call) (*view.Reply, error) {
	if keyword(c, "length") == "off" {
		return resume(c)
	}
	typed := arg[string](c, "length")
	length, fits := phrase.Span(typed, match.ShortestPause, match.LongestPause)
	if typed != "" && !fits {
		return nil, text.Refuse("slow.bad_pause", "Word", text.Quote(typed))
	}
	return nil, c.tx.Propose(func(m match.Match) (*storage.Offer, error) { return m.OfferPause(c.Member.ID, length) })
}

func resume(c *call) (*view.Reply, error) {
	return nil, c.tx.Propose(func(m match.Match) (*storage.Offer, error) { return m.OfferResume(c.Member.ID) })
}
