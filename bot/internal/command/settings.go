package command

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"chessbot/bot/internal/text"
	"chessbot/storage"
)

// A knob is one setting or preference.
type knob struct {
	name    string
	choices []string // none for free text
	example string
	get     func() string
	set     func(words []string) error
}

// toggle is a knob with two values, of which the second sets the field.
func toggle(name, usual, other string, field *bool) knob {
	return knob{
		name: name, choices: []string{usual, other}, example: other,
		get: func() string { return map[bool]string{false: usual, true: other}[*field] },
		set: func(words []string) error { *field = words[0] == other; return nil },
	}
}

func settings(c *call) (*Reply, error) {
	s := &c.settings
	knobs := []knob{
		toggle("picture", "on", "off", &s.NoPicture),
		{
			name: "language", choices: text.Languages(), example: text.Korean,
			get: func() string { return cmp.Or(s.Language, c.Language, text.English) },
			set: func(words []string) error { s.Language = words[0]; return nil },
		},
		{name: "prefix", example: "?", get: func() string { return cmp.Or(s.Prefix, c.Prefix) }, set: c.setPrefix},
		{name: "defaults", example: "standard 10+5", get: func() string { return cmp.Or(s.Defaults, "none") }, set: c.setDefaults},
	}
	if len(c.args) == 0 {
		return c.say(listKnobs("settings.title", knobs, "settings.how")...), nil
	}
	if !c.Member.Manager {
		return nil, refuse("settings.managers_only")
	}
	changed, err := c.turn(knobs)
	if err != nil {
		return nil, err
	}
	c.tx.PutSettings(c.Place.Server, *s)
	return c.say(changed), nil
}

// ValidPrefix reports whether a prefix can be typed, and quoted in a code span.
func ValidPrefix(prefix string) bool {
	return prefix != "" && utf8.RuneCountInString(prefix) <= 5 && !strings.ContainsFunc(prefix, func(r rune) bool {
		return r == '`' || r == '\\' || unicode.IsSpace(r) || !unicode.IsGraphic(r)
	})
}

func (c *call) setPrefix(words []string) error {
	prefix := strings.Join(words, " ")
	if !ValidPrefix(prefix) {
		return refuse("settings.bad_prefix", "Word", text.Quote(prefix))
	}
	c.settings.Prefix = prefix
	return nil
}

func (c *call) setDefaults(words []string) error {
	if len(words) == 1 && strings.EqualFold(words[0], "none") {
		c.settings.Defaults = ""
		return nil
	}
	c.cmd = lookup("start") // so that a refusal points to its help
	o, err := c.parseOptions(words)
	if err != nil {
		return err
	}
	if o.opponent.State == storage.Invited {
		return refuse("settings.member_default", "Word", o.given[opponentSlot])
	}
	if o.fen != "" {
		play, err := c.firstPosition(o)
		if err != nil {
			return err
		}
		o.given[fenSlot] = "fen " + play.Start().FEN()
	}
	c.settings.Defaults = strings.Join(slices.DeleteFunc(o.given[:], func(words string) bool { return words == "" }), " ")
	return nil
}

func preferences(c *call) (*Reply, error) {
	member := c.tx.Member(c.Place.Server, c.Member.ID)
	knobs := []knob{toggle("pings", "on", "off", &member.NoPings), toggle("view", "white", "mine", &member.OwnView)}
	if len(c.args) == 0 {
		return c.whisper(listKnobs("settings.own_title", knobs, "settings.own_how")...), nil
	}
	changed, err := c.turn(knobs)
	if err != nil {
		return nil, err
	}
	c.tx.PutMember(c.Place.Server, c.Member.ID, member)
	return c.whisper(changed), nil
}

func (k knob) line() text.Message { return text.Raw(k.name + ": `" + k.get() + "`") }

func listKnobs(title string, knobs []knob, how string) []text.Message {
	lines := []text.Message{text.M(title)}
	for _, k := range knobs {
		lines = append(lines, k.line())
	}
	return append(lines, text.M(how))
}

// turn sets the knob that the arguments name, and returns the confirmation.
func (c *call) turn(knobs []knob) (text.Message, error) {
	i := slices.IndexFunc(knobs, func(k knob) bool { return k.name == c.firstArg() })
	if i < 0 {
		return text.Message{}, refuse("settings.unknown", "Word", text.Quote(c.args[0]), "Choices", codeList(c.cmd.params[0].Choices))
	}
	k, words := knobs[i], c.args[1:]
	if len(words) == 0 {
		return text.Message{}, refuse("settings.no_value", "Name", k.name, "Command", c.cmd.name, "Example", k.example)
	}
	if typed := strings.Join(words, " "); k.choices != nil {
		if words = []string{strings.ToLower(typed)}; !slices.Contains(k.choices, words[0]) {
			return text.Message{}, refuse("settings.bad_value", "Name", k.name, "Word", text.Quote(typed), "Choices", codeList(k.choices))
		}
	}
	if err := k.set(words); err != nil {
		return text.Message{}, err
	}
	return text.Join(" ", text.M("settings.saved"), k.line()), nil
}
