package command

import (
	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
)

func forget(c *call) (*view.Reply, error) {
	if err := c.tx.CheckForget(c.Member.ID); err != nil {
		return nil, err
	}
	if !arg[bool](c, "confirm") {
		return c.scene.Private(text.M("forget.ask")), nil
	}
	if done := c.tx.Forget(c.Member.ID, c.Member.Moderator); !done {
		return nil, nil
	}
	return c.scene.Private(text.M("forget.done")), nil
}

// privacy says what is stored, by the same list that forgetting goes by.
func privacy(c *call) *view.Reply {
	r := c.scene.Private(text.M("privacy.stored"))
	for _, topic := range club.Topics() {
		r.Lines = append(r.Lines, text.Join[any](" ", "•", text.For("stored.", topic)))
	}
	r.Lines = append(r.Lines, text.M("privacy.removal"))
	if c.service.PrivacyURL != "" {
		r.Lines = append(r.Lines, text.M("privacy.policy", "URL", c.service.PrivacyURL))
	}
	return r
}
