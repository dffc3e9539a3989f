// Package text words messages in a server's language. The catalogues are the TOML files beside it, in which
// {.Name} is an argument and {.P} the command prefix. A message that depends on a number N is a table of
// its plural forms, such as "one" and "other".
package text

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"
)

// A Key names a message of the catalogues, as "section.name". A test sees that
// every constant of this type is there, with the arguments that it is given.
type Key string

// A Message is something to say, not yet in any language.
type Message struct {
	key  Key
	args []any
}

// M returns the catalogue's message for a key. The arguments are names and
// values in turn; a value may be a Message.
func M(key Key, args ...any) Message { return Message{key, args} }

// For returns the message for one value of a type, such as a cause: its key is
// the prefix and the value. The same test sees that every constant of the type has one.
func For[T ~string](prefix string, value T, args ...any) Message {
	return Message{Key(prefix + string(value)), args}
}

// Raw returns a message that is the same in every language.
func Raw(s string) Message { return Join("", s) }

// Join returns a message made of strings and Messages.
func Join[Part any](separator string, parts ...Part) Message {
	args := []any{separator}
	for _, part := range parts {
		args = append(args, part)
	}
	return Message{args: args}
}

// Broken begins what is printed for a key or an argument that is missing.
const Broken = "⟦"

// A Printer words messages for one server.
type Printer struct {
	Language string // English if empty or unknown
	Prefix   string
}

// Print words a message.
func (p Printer) Print(m Message) string {
	if m.key == "" {
		return p.printJoined(m.args)
	}
	args := map[string]string{"P": p.Prefix}
	for i := len(m.args) - 2; i >= 0; i -= 2 { // Of two with one name, the first counts.
		name, _ := m.args[i].(string)
		args[name] = p.value(m.args[i+1])
	}
	config := &i18n.LocalizeConfig{MessageID: string(m.key), TemplateData: args, TemplateParser: templates}
	if n, counts := m.Arg("N").(int); counts {
		config.PluralCount = n
	}
	// A missing translation or plural form is an error too, but comes with a wording that will do.
	words, _ := cmp.Or(languages()[p.Language], languages()[English]).localizer.Localize(config)
	switch {
	case words == "":
		return Broken + string(m.key) + "⟧"
	case p.Language == Korean:
		return chooseParticles(words)
	}
	return words
}

func (p Printer) printJoined(args []any) string {
	if len(args) == 0 {
		return ""
	}
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = p.value(arg)
	}
	return strings.Join(words[1:], words[0])
}

func (p Printer) value(arg any) string {
	switch arg := arg.(type) {
	case Message:
		return p.Print(arg)
	case string:
		return arg
	}
	return fmt.Sprint(arg)
}

var templates = &template.TextParser{LeftDelim: "{", RightDelim: "}", Option: "missingkey=error"}
