package command

import (
	"strings"

	"chessbot/bot/internal/text"
)

func help(c *call) (*Reply, error) {
	r := c.whisper()
	quoted := func(command string) string { return "`" + r.printer.Prefix + command + "`" }
	summary := func(cmd *spec, typed string) text.Message {
		return text.Join[any](" – ", quoted(typed), text.M("summary."+cmd.name))
	}
	if len(c.args) > 0 {
		cmd := lookup(strings.TrimLeft(strings.TrimPrefix(c.args[0], r.printer.Prefix), "!/"))
		if cmd == nil {
			return nil, refuse("input.unknown_command", "Word", text.Quote(c.args[0]))
		}
		r.lines = []text.Message{summary(cmd, cmd.synopsis()), text.M("detail." + cmd.name)}
		return r, nil
	}

	r.lines = []text.Message{bold(text.M("help.title"))}
	groups := map[string][]string{}
	for _, cmd := range table {
		switch {
		case cmd.group != "":
			groups[cmd.group] = append(groups[cmd.group], quoted(cmd.name))
		case cmd.moves:
			r.lines = append(r.lines, summary(cmd, cmd.synopsis()))
		default:
			r.lines = append(r.lines, summary(cmd, cmd.name))
		}
	}
	r.lines = append(r.lines, text.Raw(""))
	for _, group := range []string{playing, looking, club, setup} {
		r.lines = append(r.lines, text.Join[any](" ", text.M(group), strings.Join(groups[group], " ")))
	}
	r.notes = []text.Message{text.Raw(""), text.M("help.more")}
	if len(c.Bot.Missing) > 0 {
		r.notes = append(r.notes, text.M("help.missing", "Missing", c.missingPermissions()))
	}
	if c.Bot.Address != "" {
		r.notes = append(r.notes, text.M("help.no_content"))
	}
	return r, nil
}

func (c *call) missingPermissions() text.Message {
	var names []text.Message
	for _, key := range c.Bot.Missing {
		names = append(names, text.M(key))
	}
	return text.Join(", ", names...)
}
