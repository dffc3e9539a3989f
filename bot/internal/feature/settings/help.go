package settings

import (
	"strings"

	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
)

var helpPages = map[string]text.Key{
	"rules": "page.rules", "capture": "page.capture", "clock": "page.clock", "bot": "page.bot", "computer": "page.bot", "score": "page.score",
}

func help(c *command.Call) (*view.Reply, error) {
	prefix := c.Scene.Printer.Prefix
	quoted := func(command string) string { return "`" + prefix + command + "`" }
	summary := func(cmd *command.Spec, typed string) text.Message {
		return text.Join[any](" – ", quoted(typed), text.For("summary.", cmd.Name))
	}
	if topic := command.Arg[string](c, "command"); topic != "" {
		word := strings.ToLower(strings.TrimLeft(strings.TrimPrefix(topic, prefix), "!/"))
		if word == "privacy" {
			return privacy(c), nil
		}
		if page, exists := helpPages[word]; exists {
			return c.Scene.Private(text.M(page)), nil
		}
		cmd, _ := c.Table().Find(word, c.Scene.Printer.Language)
		if cmd == nil {
			return nil, text.Refuse("input.unknown_command", "Word", text.Quote(topic))
		}
		detail := text.For("detail.", cmd.Name)
		if cmd.Moves && c.Access.Address != "" {
			detail = text.M("help.move_unread")
		}
		return c.Scene.Private(summary(cmd, cmd.Synopsis()), detail), nil
	}

	r := c.Scene.Private(text.Bold(text.M("help.title")))
	groups := map[text.Key][]string{}
	for _, cmd := range c.Table().Commands {
		switch {
		case cmd.Group != "":
			groups[cmd.Group] = append(groups[cmd.Group], quoted(string(cmd.Name)))
		case cmd.Moves:
			r.AddLines(summary(cmd, cmd.Synopsis()))
		default:
			r.AddLines(summary(cmd, string(cmd.Name)))
		}
	}
	r.AddLines(text.Raw(""))
	for _, group := range []text.Key{command.Playing, command.Looking, command.Community, command.Moderating, command.Setup} {
		r.AddLines(text.Join[any](" ", text.M(group), strings.Join(groups[group], " ")))
	}
	r.AddNotes(text.Raw(""), text.M("help.more"))
	if len(c.Access.Missing) > 0 {
		r.AddNotes(text.M("help.missing", "Missing", c.Scene.MissingPermissions()))
	}
	if c.Access.Address != "" {
		r.AddNotes(text.M("help.no_content"))
	}
	return r, nil
}
