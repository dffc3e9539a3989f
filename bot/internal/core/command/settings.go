package command

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

// A Setting is one setting or preference.
type Setting struct {
	name    string
	choices []string // none for free text
	example string
	get     func() string
	set     func(value string) error
}

// Toggle is a setting with two values, of which the second sets the field.
func Toggle(name, usual, other string, field *bool) Setting {
	return Setting{
		name: name, choices: []string{usual, other}, example: other,
		get: func() string { return map[bool]string{false: usual, true: other}[*field] },
		set: func(value string) error { *field = value == other; return nil },
	}
}

func settings(c *call) (*view.Reply, error) {
	s, usual := c.scene.Settings, c.service.Defaults
	knobs := []Setting{
		boardSetting(&s),
		Toggle("tidy", "off", "on", &s.Tidy),
		{
			name: "language", choices: text.Languages(), example: text.Korean,
			get: func() string { return cmp.Or(s.Language, usual.Language, text.English) },
			set: func(value string) error { s.Language = value; return nil },
		},
		{
			name: "prefix", example: "?",
			get: func() string { return cmp.Or(s.Prefix, usual.Prefix) },
			set: func(value string) (err error) { s.Prefix, err = readPrefix(value); return err },
		},
		{
			name: "defaults", example: "standard 10+5",
			get: func() string { return cmp.Or(s.Defaults, "none") },
			set: func(value string) (err error) { s.Defaults, err = readDefaults(c, value); return err },
		},
		channelsSetting(c, &s),
		resultsSetting(c, &s),
		dailySetting(c, &s),
	}
	if len(c.args) == 0 {
		return c.scene.Say(listSettings("settings.title", knobs, "settings.how")...), nil
	}
	if !c.Member.Manager {
		return nil, text.Refuse("settings.managers_only")
	}
	changed, err := changeSetting(c, append(knobs, pictureSetting(&s)))
	if err != nil {
		return nil, err
	}
	c.tx.PutServerSettings(s)
	return usual.Formatter(s.Settings, c.Access).Say(changed), nil
}

func boardSetting(s *club.Settings) Setting {
	return Setting{
		name: "board", choices: []string{"both", "letters", "picture"}, example: "picture",
		get: func() string {
			switch {
			case s.NoPicture:
				return "letters"
			case s.NoLetters:
				return "picture"
			}
			return "both"
		},
		set: func(value string) error {
			s.NoPicture, s.NoLetters = value == "letters", value == "picture"
			return nil
		},
	}
}

// pictureSetting is the older way to say "both" or "letters".
func pictureSetting(s *club.Settings) Setting {
	k := Toggle("picture", "on", "off", &s.NoPicture)
	k.set = func(value string) error { s.NoPicture, s.NoLetters = value == "off", false; return nil }
	return k
}

var valueSynonyms = map[string]string{"한국어": text.Korean, "korean": text.Korean, "english": text.English, "영어": text.English}

// ValidPrefix reports whether a prefix can be typed, and quoted in a code span.
func ValidPrefix(prefix string) bool {
	return prefix != "" && utf8.RuneCountInString(prefix) <= 5 && !strings.ContainsFunc(prefix, func(r rune) bool {
		return r == '`' || r == '\\' || unicode.IsSpace(r) || !unicode.IsGraphic(r)
	})
}

func readPrefix(typed string) (string, error) {
	if bare := strings.Trim(typed, "\"'“”‘’`"); bare != "" && phrase.Unwrap(typed) != typed {
		typed = bare
	}
	if !ValidPrefix(typed) {
		return "", text.Refuse("settings.bad_prefix", "Word", text.Quote(typed))
	}
	return typed, nil
}

// readDefaults returns options of start as they are stored.
func readDefaults(c *call, typed string) (string, error) {
	if strings.EqualFold(typed, "none") {
		return "", nil
	}
	all, err := readOptions(strings.Fields(typed), c.Mentioned)
	if err != nil {
		return "", err
	}
	o, err := combine(all)
	if err != nil {
		return "", err
	}
	if o.Opponent.State == storage.Invited {
		return "", text.Refuse("settings.member_default", "Word", o.given[opponentSlot].meaning)
	}
	if o.FEN != "" {
		play, err := c.tx.FirstPosition(o.Terms)
		if err != nil {
			return "", err
		}
		o.given[fenSlot].typed = "fen " + play.Start().FEN()
	}
	var words []string
	for _, given := range o.given {
		words = append(words, strings.Fields(given.words())...)
	}
	return strings.Join(words, " "), nil
}

func preferences(c *call) (*view.Reply, error) {
	likes := c.tx.Preferences(c.Member.ID)
	side := Toggle("view", "white", "mine", &likes.OwnView)
	side.set = func(value string) error {
		likes.OwnView, likes.WhiteView = value == "mine", value == "white"
		return nil
	}
	knobs := []Setting{Toggle("pings", "on", "off", &likes.NoPings), side, Toggle("menus", "on", "off", &likes.NoMenus), Toggle("challenges", "on", "off", &likes.NoChallenges)}
	if len(c.args) == 0 {
		return c.scene.Private(listSettings("settings.own_title", knobs, "settings.own_how")...), nil
	}
	changed, err := changeSetting(c, knobs)
	if err != nil {
		return nil, err
	}
	c.tx.PutPreferences(c.Member.ID, likes)
	return c.scene.Private(changed), nil
}

func (k Setting) line() text.Message {
	if value := k.get(); channelPattern.MatchString(value) { // a link works only outside code
		return text.Raw(k.name + ": " + value)
	}
	return text.Raw(k.name + ": `" + k.get() + "`")
}

func listSettings(title text.Key, knobs []Setting, how text.Key) []text.Message {
	lines := []text.Message{text.M(title)}
	for _, k := range knobs {
		lines = append(lines, k.line())
	}
	return append(lines, text.M(how))
}

// changeSetting sets the setting that the arguments name, and returns the confirmation.
func changeSetting(c *call, knobs []Setting) (text.Message, error) {
	value := arg[string](c, "value")
	i := slices.IndexFunc(knobs, func(k Setting) bool { return k.name == keyword(c, "name") })
	if i < 0 {
		typed := cmp.Or(arg[string](c, "name"), value)
		return text.Message{}, text.Refuse("settings.unknown", "Word", text.Quote(typed), "Choices", text.CodeList(c.cmd.params[0].Choices))
	}
	k, choice := knobs[i], cmp.Or(valueSynonyms[strings.ToLower(value)], strings.ToLower(value))
	switch {
	case value == "":
		return text.Message{}, text.Refuse("settings.no_value", "Name", k.name, "Command", c.cmd.name, "Example", k.example)
	case k.choices == nil:
	case slices.Contains(k.choices, choice):
		value = choice
	default:
		return text.Message{}, text.Refuse("settings.bad_value", "Name", k.name, "Word", text.Quote(value), "Choices", text.CodeList(k.choices))
	}
	if err := k.set(value); err != nil {
		return text.Message{}, err
	}
	return text.Join(" ", text.M("settings.saved"), k.line()), nil
}
