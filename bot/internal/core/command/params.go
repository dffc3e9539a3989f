package command

import (
	"slices"
	"strconv"
	"strings"

	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

// A Kind is the type of a command's argument.
type Kind uint8

// The kinds of argument, with their types in Args.
const (
	Word   Kind = iota // A Word is a string.
	Flag               // A Flag is a bool.
	Number             // A Number is an int.
	Person             // A Person is a storage.UserID.
	File               // It has no value in Args, and is among the request's Files.
)

// A ParamName names an argument. The catalogues describe it under "option".
type ParamName string

// A Param is an argument of a command, and an option of its slash command.
type Param struct {
	Name    ParamName
	Kind    Kind
	Choices []string
	// ChoicesOf gives the choices where they depend on the other features.
	ChoicesOf func(*Table) []string
	// Max bounds a Number, unless it is zero. The least is always 1.
	Max       int
	Required  bool
	Completes bool

	// TakesRest gives a typed argument all the remaining words.
	TakesRest bool
	// IsID is set if a typed argument must begin with # or a digit.
	IsID bool
}

// Description says what the option is for.
func (p Param) Description() text.Message { return text.For("option.", p.Name) }

// Args are a command's arguments, typed by their Kind. One that was not given is absent.
type Args map[ParamName]any

// Arg returns an argument, or its type's zero.
func Arg[T any](c *Call, name ParamName) T {
	value, _ := c.Args[name].(T)
	return value
}

// ArgOr returns an argument, or else a default.
func ArgOr[T any](c *Call, name ParamName, usual T) T {
	if value, given := c.Args[name].(T); given {
		return value
	}
	return usual
}

// Keyword returns a Word in lower case.
func Keyword(c *Call, name ParamName) string { return strings.ToLower(Arg[string](c, name)) }

// bind gives typed words to the params in order, passing over those that a word does not fit.
func bind(params []Param, words []string) (args Args, leftOver []string) {
	args = Args{}
	for _, p := range params {
		if len(words) == 0 {
			break
		}
		if p.TakesRest {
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
		return ParseMention(word)
	default:
		return word, !p.IsID || strings.ContainsAny(word[:1], "#0123456789")
	}
}

// SlashArgs types a slash command's options, which come as JSON has them.
func (t *Table) SlashArgs(name string, options map[string]any) Args {
	cmd, args := t.lookupSlash(name), Args{}
	if cmd == nil {
		return nil
	}
	for _, p := range cmd.Params {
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
func (t *Table) SlashCommands() (all []Slash) {
	for _, cmd := range t.Commands {
		slash := Slash{Name: string(cmd.Name), Description: text.For("summary.", cmd.Name), Params: slices.Clone(cmd.Params)}
		for i, p := range slash.Params {
			if p.ChoicesOf != nil {
				slash.Params[i].Choices = p.ChoicesOf(t)
			}
		}
		for _, sub := range cmd.Verbs {
			slash.Subcommands = append(slash.Subcommands,
				Slash{Name: string(sub.Verb), Description: text.For("verb.", sub.Verb), Params: sub.Params})
		}
		all = append(all, slash)
	}
	return all
}

// These are the arguments that many commands take.
var (
	MoveParam   = Param{Name: "move", Required: true, TakesRest: true}
	PageParam   = Param{Name: "page", Kind: Number}
	MemberParam = Param{Name: "member", Kind: Person}
	GameParam   = Param{Name: "game"}
	IDParam     = Param{Name: "game", IsID: true}
	LengthParam = Param{Name: "length", TakesRest: true}
)

// FlagParam returns an argument that is given by typing its name.
func FlagParam(name ParamName) Param { return Param{Name: name, Kind: Flag} }

// WordParam returns an argument of one word. Only a slash command is held to the choices.
func WordParam(name ParamName, choices ...string) Param { return Param{Name: name, Choices: choices} }
