package settings

import (
	"cmp"
	"slices"
	"strings"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/options"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

func changeSettings(c *command.Call) (*view.Reply, error) {
	s := c.Scene.Settings
	var all []command.Setting
	for _, of := range c.Table().Settings {
		all = append(all, of(c, &s))
	}
	if len(c.Args) == 0 {
		listed := slices.DeleteFunc(all, func(k command.Setting) bool { return k.Name == "picture" })
		return c.Scene.Say(listSettings("settings.title", listed, "settings.how")...), nil
	}
	if !c.Member.Manager {
		return nil, text.Refuse("settings.managers_only")
	}
	changed, err := changeSetting(c, all)
	if err != nil {
		return nil, err
	}
	c.Tx.PutServerSettings(s)
	return c.Service.Defaults.Formatter(s.Settings, c.Access).Say(changed), nil
}

func boardSetting(_ *command.Call, s *club.Settings) command.Setting {
	return command.Setting{
		Name: "board", Choices: []string{"both", "letters", "picture"}, Example: "picture",
		Get: func() string {
			switch {
			case s.NoPicture:
				return "letters"
			case s.NoLetters:
				return "picture"
			}
			return "both"
		},
		Set: func(value string) error {
			s.NoPicture, s.NoLetters = value == "letters", value == "picture"
			return nil
		},
	}
}

// pictureSetting is the older way to say "both" or "letters".
func pictureSetting(_ *command.Call, s *club.Settings) command.Setting {
	k := command.Toggle("picture", "on", "off", &s.NoPicture)
	k.Set = func(value string) error { s.NoPicture, s.NoLetters = value == "off", false; return nil }
	return k
}

func readPrefix(typed string) (string, error) {
	if bare := strings.Trim(typed, "\"'“”‘’`"); bare != "" && phrase.Unwrap(typed) != typed {
		typed = bare
	}
	if !command.ValidPrefix(typed) {
		return "", text.Refuse("settings.bad_prefix", "Word", text.Quote(typed))
	}
	return typed, nil
}

// readDefaults returns options of start as they are stored.
func readDefaults(c *command.Call, typed string) (string, error) {
	if strings.EqualFold(typed, "none") {
		return "", nil
	}
	all, err := options.Read(strings.Fields(typed), c.Mentioned)
	if err != nil {
		return "", err
	}
	o, err := options.Combine(all)
	if err != nil {
		return "", err
	}
	if o.Opponent.State == storage.Invited {
		return "", text.Refuse("settings.member_default", "Word", o.Given[options.OpponentSlot].Meaning)
	}
	if o.FEN != "" {
		play, err := c.Tx.FirstPosition(o.Terms)
		if err != nil {
			return "", err
		}
		o.Given[options.FenSlot].Typed = "fen " + play.Start().FEN()
	}
	var words []string
	for _, given := range o.Given {
		words = append(words, strings.Fields(given.Words())...)
	}
	return strings.Join(words, " "), nil
}

func tidySetting(_ *command.Call, s *club.Settings) command.Setting {
	return command.Toggle("tidy", "off", "on", &s.Tidy)
}

func languageSetting(c *command.Call, s *club.Settings) command.Setting {
	return command.Setting{
		Name: "language", Choices: text.Languages(), Example: text.Korean,
		Get: func() string { return cmp.Or(s.Language, c.Service.Defaults.Language, text.English) },
		Set: func(value string) error { s.Language = value; return nil },
	}
}

func prefixSetting(c *command.Call, s *club.Settings) command.Setting {
	return command.Setting{
		Name: "prefix", Example: "?",
		Get: func() string { return cmp.Or(s.Prefix, c.Service.Defaults.Prefix) },
		Set: func(value string) (err error) { s.Prefix, err = readPrefix(value); return err },
	}
}

func defaultsSetting(c *command.Call, s *club.Settings) command.Setting {
	return command.Setting{
		Name: "defaults", Example: "standard 10+5",
		Get: func() string { return cmp.Or(s.Defaults, "none") },
		Set: func(value string) (err error) { s.Defaults, err = readDefaults(c, value); return err },
	}
}

func zoneSetting(_ *command.Call, s *club.Settings) command.Setting {
	return command.Setting{
		Name: "timezone", Example: "Europe/Berlin", Get: func() string { return s.Zone.String() },
		Set: func(value string) error {
			// People write "America/New York" and "UTC +2".
			word := strings.NewReplacer(" + ", "+", " +", "+", " -", "-", " ", "_").Replace(phrase.Unwrap(value))
			zone, known := phrase.ReadZone(word)
			if !known {
				return text.Refuse("when.bad_zone", "Word", text.Quote(value))
			}
			s.Zone = zone
			return nil
		},
	}
}

// alwaysOrdinary makes standard chess the server's default, and keeps the other defaults.
func alwaysOrdinary(c *command.Call) (*view.Reply, error) {
	if !c.Member.Manager {
		return nil, text.Refuse("settings.managers_only")
	}
	s, words := c.Scene.Settings, []string{chess.Standard.String()}
	all, _ := options.Read(strings.Fields(s.Defaults), nil) // They were checked when they were set.
	for _, o := range all {
		switch o.Slot {
		case options.RulesSlot:
		case options.FenSlot:
			words = append(words, "fen", o.Meaning)
		default:
			words = append(words, o.Words())
		}
	}
	s.Defaults = strings.Join(words, " ")
	c.Tx.PutServerSettings(s)
	return c.Scene.Say(text.M("settings.always"), settingLine(defaultsSetting(c, &s))), nil
}
