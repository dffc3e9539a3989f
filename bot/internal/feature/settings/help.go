package settings

import (
	"cmp"
	"slices"
	"strings"

	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
)

func help(c *command.Call) (*view.Reply, error) {
	topic := command.Arg[string](c, "command")
	switch word := strings.ToLower(strings.TrimLeft(strings.TrimPrefix(topic, c.Scene.Printer.Prefix), "!/")); {
	case topic == "":
		return firstHelp(c), nil
	case text.InEnglish(word) == "all":
		return allCommands(c), nil
	case word == "privacy":
		return privacy(c), nil
	default:
		return helpOn(c, word, topic)
	}
}

// entry shows how something is typed, and what it does.
func entry(prefix, typed string, does text.Message) text.Message {
	return text.Join[any](" – ", "`"+prefix+typed+"`", does)
}

// firstHelp fits a phone's screen. It has the commands without a group, and their examples.
func firstHelp(c *command.Call) *view.Reply {
	r, prefix := c.Scene.Private(text.Bold(text.M("help.title"))), c.Scene.Printer.Prefix
	for _, cmd := range c.Table().Commands {
		typed := string(cmd.Name)
		if cmd.Moves {
			typed = cmd.Synopsis()
		}
		if cmd.Group == "" {
			r.AddLines(entry(prefix, typed, text.For("summary.", cmd.Name)))
		}
		for _, example := range cmd.Examples {
			r.AddNotes(entry(prefix, typed+" "+example.Words, text.M(example.Does)))
		}
	}
	r.AddLines(text.Raw(""))
	r.AddNotes(text.Raw(""), text.M("help.more"))
	if len(c.Access.Missing) > 0 {
		r.AddNotes(text.M("help.missing", "Missing", c.Scene.MissingPermissions()))
	}
	if c.Access.Address != "" {
		r.AddNotes(text.M("help.no_content"))
	}
	return r
}

// allCommands has a few words for each, so that one message holds them all.
func allCommands(c *command.Call) *view.Reply {
	r, prefix := c.Scene.Private(), c.Scene.Printer.Prefix
	if c.Access.Address != "" { // A mention before each would not fit.
		prefix = "/"
	}
	for _, group := range []text.Key{command.Playing, command.Looking, command.Community, command.Setup, command.Moderating} {
		r.AddLines(text.Bold(text.M(group)))
		for _, cmd := range c.Table().Commands {
			if cmp.Or(cmd.Group, command.Playing) == group {
				r.AddLines(text.Join[any](" ", "`"+prefix+string(cmd.Name)+"`", text.For("brief.", cmd.Name)))
			}
		}
	}
	r.AddNotes(text.M("help.on_one"))
	return r
}

// helpOn explains a command, or one of a command's options.
func helpOn(c *command.Call, word, typed string) (*view.Reply, error) {
	for _, cmd := range c.Table().Commands {
		for page, words := range cmd.Topics {
			if slices.Contains(strings.Fields(words), text.InEnglish(word)) {
				return c.Scene.Private(text.M(page)), nil
			}
		}
	}
	cmd, _ := c.Table().Find(word, c.Scene.Printer.Language)
	if cmd == nil {
		return nil, text.Refuse("input.unknown_command", "Word", text.Quote(typed))
	}
	detail := text.For("detail.", cmd.Name)
	if cmd.Moves && c.Access.Address != "" {
		detail = text.M("help.move_unread")
	}
	return c.Scene.Private(entry(c.Scene.Printer.Prefix, cmd.Synopsis(), text.For("summary.", cmd.Name)), detail), nil
}
