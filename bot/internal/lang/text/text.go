// Package text words messages in English or Korean. The catalogues are the TOML
// files beside it, in which {.Name} is an argument and {.P} the command prefix.
package text

import (
	"cmp"
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"
)

// The languages, as members and settings name them.
const (
	English = "en"
	Korean  = "ko"
)

// Languages lists them, the default first.
func Languages() []string { return []string{English, Korean} }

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

var (
	//go:embed *.toml
	catalogues embed.FS

	localizers = sync.OnceValue(func() map[string]*i18n.Localizer {
		bundle := i18n.NewBundle(language.English)
		bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
		all := map[string]*i18n.Localizer{}
		for _, name := range Languages() {
			if _, err := bundle.LoadMessageFileFS(catalogues, name+".toml"); err != nil {
				panic(err) // the files are embedded, and tested
			}
			all[name] = i18n.NewLocalizer(bundle, name)
		}
		return all
	})
)

// patterns holds each entry that has been used, cut at its arguments: text and names in turn.
var patterns sync.Map

var braces = strings.NewReplacer("{.", "\x00", "}", "\x00")

// pattern returns nil for a key that is missing. The catalogues need nothing but arguments, and
// a template would take several times as long to fill.
func pattern(language string, key Key) []string {
	entry := [2]string{language, string(key)}
	known, _ := patterns.Load(entry)
	if pieces, ok := known.([]string); ok {
		return pieces
	}
	localizer := cmp.Or(localizers()[language], localizers()[English])
	// A missing translation is an error too, but comes with the English.
	raw, _ := localizer.Localize(&i18n.LocalizeConfig{MessageID: string(key), TemplateParser: template.IdentityParser{}})
	if raw == "" {
		return nil
	}
	pieces := strings.Split(braces.Replace(raw), "\x00")
	patterns.Store(entry, pieces)
	return pieces
}

// Print words a message.
func (p Printer) Print(m Message) string {
	if m.key == "" {
		return p.printJoined(m.args)
	}
	words := slices.Clone(pattern(p.Language, m.key))
	complete := words != nil
	for i := 1; complete && i < len(words); i += 2 {
		words[i], complete = p.argument(m, words[i])
	}
	switch {
	case !complete:
		return Broken + string(m.key) + "⟧"
	case p.Language == Korean:
		return chooseParticles(strings.Join(words, ""))
	}
	return strings.Join(words, "")
}

func (p Printer) argument(m Message, name string) (value string, given bool) {
	for i := 0; i+1 < len(m.args); i += 2 {
		if m.args[i] == name {
			return p.value(m.args[i+1]), true
		}
	}
	return p.Prefix, name == "P"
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
