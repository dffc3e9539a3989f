package settings

import (
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/view"
)

func preferences(c *command.Call) (*view.Reply, error) {
	likes := c.Tx.Preferences(c.Member.ID)
	side := command.Toggle("view", "white", "mine", &likes.OwnView)
	side.Set = func(value string) error {
		likes.OwnView, likes.WhiteView = value == "mine", value == "white"
		return nil
	}
	knobs := []command.Setting{command.Toggle("pings", "on", "off", &likes.NoPings), side, command.Toggle("menus", "on", "off", &likes.NoMenus), command.Toggle("challenges", "on", "off", &likes.NoChallenges)}
	if len(c.Args) == 0 {
		return c.Scene.Private(listSettings("settings.own_title", knobs, "settings.own_how")...), nil
	}
	changed, err := changeSetting(c, knobs)
	if err != nil {
		return nil, err
	}
	c.Tx.PutPreferences(c.Member.ID, likes)
	return c.Scene.Private(changed), nil
}
