package settings

import (
	"cmp"
	"slices"
	"strings"

	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/lang/text"
)

func listSettings(title text.Key, settings []command.Setting, how text.Key) []text.Message {
	lines := []text.Message{text.M(title)}
	for _, k := range settings {
		lines = append(lines, settingLine(k))
	}
	return append(lines, text.M(how))
}

// changeSetting sets the setting that the arguments name, and returns the confirmation.
func changeSetting(c *command.Call, settings []command.Setting) (text.Message, error) {
	value := command.Arg[string](c, "value")
	i := slices.IndexFunc(settings, func(k command.Setting) bool { return k.Name == command.Keyword(c, "name") })
	if i < 0 {
		var names []string
		for _, k := range settings {
			names = append(names, k.Name)
		}
		typed := cmp.Or(command.Arg[string](c, "name"), value)
		return text.Message{}, text.Refuse("settings.unknown", "Word", text.Quote(typed), "Choices", text.CodeList(names))
	}
	k, choice := settings[i], text.InEnglish(strings.ToLower(value))
	switch {
	case value == "":
		return text.Message{}, text.Refuse("settings.no_value", "Name", k.Name, "Command", c.Spec.Name, "Example", k.Example)
	case k.Choices == nil:
	case slices.Contains(k.Choices, choice):
		value = choice
	default:
		return text.Message{}, text.Refuse("settings.bad_value", "Name", k.Name, "Word", text.Quote(value),
			"Choices", text.CodeList(k.Choices))
	}
	if err := k.Set(value); err != nil {
		return text.Message{}, err
	}
	lines := []text.Message{text.Join(" ", text.M("settings.saved"), settingLine(k))}
	if k.Effect != nil {
		lines = append(lines, k.Effect()...)
	}
	return text.Join("\n", lines...), nil
}

func settingLine(k command.Setting) text.Message {
	if value := k.Get(); command.ChannelPattern.MatchString(value) { // A link works only outside code.
		return text.Raw(k.Name + ": " + value)
	}
	return text.Raw(k.Name + ": `" + k.Get() + "`")
}
