package command

import (
	"strconv"
	"strings"

	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

// A Kind is the type of a command's argument.
type Kind uint8

// The kinds of argument, with their types in Args.
const (
	Word   Kind = iota // string
	Flag               // bool
	Number             // int
	Person             // storage.UserID
)

// A ParamName names an argument. The catalogues describe it under "option".
type ParamName string

// A Param is an argument of a command, and an option of its slash command.
type Param struct {
	Name      ParamName
	Kind      Kind
	Choices   []string
	Max       int // of a Number, if it has one; the least is 1
	Required  bool
	Completes bool

	takesRest bool // when typed, it is all the remaining words
	isID      bool // when typed, it begins with # or a digit
}

// Description says what the option is for.
func (p Param) Description() text.Message { return text.For("option.", p.Name) }

// Args are a command's arguments, typed by their Kind. One that was not given is absent.
type Args map[ParamName]any

// arg returns an argument, or its type's zero.
func arg[T any](c *call, name ParamName) T {
	value, _ := c.args[name].(T)
	return value
}

// argOr returns an argument, or else a default.
func argOr[T any](c *call, name ParamName, usual T) T {
	if value, given := c.args[name].(T); given {
		return value
	}
	return usual
}

// keyword returns a Word in lower case.
func keyword(c *call, name ParamName) string { return strings.ToLower(arg[string](c, name)) }

// bind gives typed words to the params in order, passing over those that a word does not fit.
func bind(params []Param, words []string) (args Args, leftOver []string) {
	args = Args{}
	for _, p := range params {
		if len(words) == 0 {
			break
		}
		if p.takesRest {
			args[p.Name] = strings.Join(words, " ")
			return args, nil
		}
		if value, fits := p.read(words[0]); fits {
			args[p.Name], words = value, words[1:]
		}
	}
	return args, words
}

func (p Param) read(word string) (value any, fits bool) {
	switch p.Kind {
	case Flag:
		return true, strings.EqualFold(word, string(p.Name))
	case Number:
		n, err := strconv.Atoi(word)
		return n, err == nil
	case Person:
		return parseMention(word)
	default:
		return word, !p.isID || strings.ContainsAny(word[:1], "#0123456789")
	}
}

// SlashArgs types a slash command's options, which come as JSON has them.
func SlashArgs(name string, options map[string]any) Args {
	cmd, args := lookupSlash(name), Args{}
	if cmd == nil {
		return nil
	}
	for _, p := range cmd.params {
		switch value := options[string(p.Name)].(type) {
		case bool:
			args[p.Name] = value
		case float64:
			args[p.Name] = int(value)
			if p.Kind == Word {
				args[p.Name] = strconv.Itoa(int(value))
			}
		case string:
			args[p.Name] = Normalise(value)
			if id, err := strconv.ParseUint(value, 10, 64); err == nil && p.Kind == Person {
				args[p.Name] = storage.UserID(id)
			}
		}
	}
	return args
}

// A Slash is a command as Discord is told of it.
type Slash struct {
	Name        string
	Description text.Message
	Params      []Param
	Subcommands []Slash
}

// SlashCommands lists every command.
func SlashCommands() (all []Slash) {
	for _, cmd := range table {
		slash := Slash{Name: string(cmd.name), Description: text.For("summary.", cmd.name), Params: cmd.params}
		for _, sub := range cmd.verbs {
			slash.Subcommands = append(slash.Subcommands, Slash{Name: string(sub.verb), Description: text.For("verb.", sub.verb), Params: sub.params})
		}
		all = append(all, slash)
	}
	return all
}
