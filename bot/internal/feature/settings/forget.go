package settings

import (
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
)

func forget(c *command.Call) (*view.Reply, error) {
	if err := c.Tx.CheckForget(c.Member.ID); err != nil {
		return nil, err
	}
	if !command.Arg[bool](c, "confirm") {
		return c.Scene.Private(text.M("forget.ask")), nil
	}
	if done := c.Tx.Forget(c.Member.ID, c.Member.Moderator); !done {
		return nil, nil
	}
	return c.Scene.Private(text.M("forget.done")), nil
}

// privacy says what is stored, by the same list that forgetting goes by.
func privacy(c *command.Call) *view.Reply {
	r := c.Scene.Private(text.M("privacy.stored"))
	for _, topic := range c.Tx.Club().Topics() {
		r.AddLines(text.Join[any](" ", "•", text.For("stored.", topic)))
	}
	r.AddLines(text.M("privacy.removal"))
	if c.Service.PrivacyURL != "" {
		r.AddLines(text.M("privacy.policy", "URL", c.Service.PrivacyURL))
	}
	return r
}
