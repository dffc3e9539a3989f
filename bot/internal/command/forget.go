package command

import "chessbot/bot/internal/text"

func forget(c *call) (*Reply, error) {
	confirmed, err := c.flag("confirm")
	if err != nil {
		return nil, err
	}
	for range c.tx.RunningGames(c.Place.Server, c.Member.ID) {
		return nil, refuse("forget.playing")
	}
	if !confirmed {
		return c.whisper(text.M("forget.ask")), nil
	}
	c.tx.Forget(c.Place.Server, c.Member.ID)
	return c.whisper(text.M("forget.done")), nil
}
