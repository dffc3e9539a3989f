package command

import (
	"cmp"
	"strings"

	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
)

var helpPages = map[string]text.Key{
	"rules": "page.rules", "capture": "page.capture", "clock": "page.clock", "bot": "page.bot", "computer": "page.bot", "score": "page.score",
}

func help(c *call) (*view.Reply, error) {
	prefix := c.scene.Printer.Prefix
	quoted := func(command string) string { return "`" + prefix + command + "`" }
	summary := func(cmd *spec, typed string) text.Message {
		return text.Join[any](" – ", quoted(typed), text.For("summary.", cmd.name))
	}
	if topic := arg[string](c, "command"); topic != "" {
		word := strings.ToLower(strings.TrimLeft(strings.TrimPrefix(topic, prefix), "!/"))
		if word == "privacy" {
			return privacy(c), nil
		}
		if page, exists := helpPages[word]; exists {
			return c.scene.Private(text.M(page)), nil
		}
		meant, _, _ := strings.Cut(aliases[word].means, " ")
		cmd := lookup(cmp.Or(meant, word))
		if cmd == nil {
			return nil, text.Refuse("input.unknown_command", "Word", text.Quote(topic))
		}
		detail := text.For("detail.", cmd.name)
		if cmd.moves && c.Access.Address != "" {
			detail = text.M("help.move_unread")
		}
		return c.scene.Private(summary(cmd, cmd.synopsis()), detail), nil
	}

	r := c.scene.Private(text.Bold(text.M("help.title")))
	groups := map[text.Key][]string{}
	for _, cmd := range table {
		switch {
		case cmd.group != "":
			groups[cmd.group] = append(groups[cmd.group], quoted(string(cmd.name)))
		case cmd.moves:
			r.Lines = append(r.Lines, summary(cmd, cmd.synopsis()))
		default:
			r.Lines = append(r.Lines, summary(cmd, string(cmd.name)))
		}
	}
	r.Lines = append(r.Lines, text.Raw(""))
	for _, group := range []text.Key{playing, looking, community, keepingOrder, setup} {
		r.Lines = append(r.Lines, text.Join[any](" ", text.M(group), strings.Join(groups[group], " ")))
	}
	r.Notes = []text.Message{text.Raw(""), text.M("help.more")}
	if len(c.Access.Missing) > 0 {
		r.Notes = append(r.Notes, text.M("help.missing", "Missing", c.scene.MissingPermissions()))
	}
	if c.Access.Address != "" {
		r.Notes = append(r.Notes, text.M("help.no_content"))
	}
	return r, nil
}
