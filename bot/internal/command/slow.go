package command

import (
	"strings"

	"chessbot/bot/internal/match"
	"chessbot/bot/internal/phrase"
	"chessbot/bot/internal/text"
	"chessbot/bot/internal/view"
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
	switch typed := arg[string](c, "moves"); strings.ToLower(typed) {
	case "":
		return c.scene.Conditions(m), nil
	case "clear":
		m.Memo.Lines = nil
	default:
		if err := m.AddLine(c.Member.ID, phrase.Line(typed)); err != nil {
			return nil, err
		}
	}
	c.tx.Save(m)
	if c.Via != Interaction && len(m.Memo.Lines) > 0 { // the list would give away lines that were kept private
		return c.scene.Say(text.M("slow.noted")), nil
	}
	return c.scene.Conditions(m), nil
}

func pause(c *call) (*view.Reply, error) {
	typed := arg[string](c, "length")
	length, fits := phrase.Span(typed, match.ShortestPause, match.LongestPause)
	if typed != "" && !fits {
		return nil, view.Refuse("slow.bad_pause", "Word", text.Quote(typed))
	}
	return nil, c.tx.Propose(func(m match.Match) (*storage.Offer, error) { return m.OfferPause(c.Member.ID, length) })
}
