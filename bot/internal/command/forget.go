package command

import (
	"chessbot/bot/internal/text"
	"chessbot/bot/internal/view"
)

func forget(c *call) (*view.Reply, error) {
	if err := c.tx.CheckForget(c.Member.ID); err != nil {
		return nil, err
	}
	if !arg[bool](c, "confirm") {
		return c.scene.Whisper(text.M("forget.ask")), nil
	}
	if done := c.tx.Forget(c.Member.ID); !done {
		return nil, nil
	}
	return c.scene.Whisper(text.M("forget.done")), nil
}
