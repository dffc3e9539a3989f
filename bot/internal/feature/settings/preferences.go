package settings

import (
	"cmp"
	"strings"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/picture"
)

func preferences(c *command.Call) (*view.Reply, error) {
	likes := c.Tx.Preferences(c.Member.ID)
	all := preferencesOf(&likes)
	if len(c.Args) == 0 {
		return c.Scene.Private(listSettings("settings.own_title", all, "settings.own_how")...), nil
	}
	changed, err := changeSetting(c, all)
	if err != nil {
		return nil, err
	}
	c.Tx.PutPreferences(c.Member.ID, likes)
	return c.Scene.Private(changed), nil
}

// preferencesOf returns the settings that read and change a member's record.
func preferencesOf(likes *club.Preferences) []command.Setting {
	side := command.Toggle("view", "white", "mine", &likes.OwnView)
	side.Set = func(value string) error {
		likes.OwnView, likes.WhiteView = value == "mine", value == "white"
		return nil
	}
	return []command.Setting{
		command.Toggle("pings", "on", "off", &likes.NoPings), side,
		command.Toggle("menus", "on", "off", &likes.NoMenus),
		command.Toggle("challenges", "on", "off", &likes.NoChallenges),
		oneOf("letters", "en", phrase.AllLetters(), &likes.Letters),
		command.Toggle("board", "usual", "words", &likes.BoardInWords),
		oneOf("theme", "brown", picture.OtherThemes(), &likes.Theme),
	}
}

// oneOf is a setting whose usual value is stored as the empty one.
func oneOf[T ~string](name, usual string, others []T, field *T) command.Setting {
	s := command.Setting{
		Name: name, Choices: []string{usual}, Example: string(others[0]),
		Get: func() string { return cmp.Or(string(*field), usual) },
		Set: func(value string) error { *field = T(strings.TrimPrefix(value, usual)); return nil },
	}
	for _, other := range others {
		s.Choices = append(s.Choices, string(other))
	}
	return s
}

func preferenceNames(*command.Table) (names []string) {
	for _, s := range preferencesOf(new(club.Preferences)) {
		names = append(names, s.Name)
	}
	return names
}
