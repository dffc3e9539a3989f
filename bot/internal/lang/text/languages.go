package text

import (
	"embed"
	"errors"
	"io/fs"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
)

// English is the default language, and the one that stands in for a missing translation.
const English = "en"

// Korean needs its particles chosen, which no other language here does.
const Korean = "ko"

// A catalogue is one language. It is one TOML file beside this one, named by its code. Its messages are in sections, and one
// more table, "language", says what members may type in it.
type catalogue struct {
	// Locale is Discord's name for the language.
	Locale string
	// Commands maps words to the commands that they stand for, on a server that has this language.
	Commands map[string]string
	// Words maps other words to English ones, on any server.
	Words map[string]string

	localizer *i18n.Localizer
}

//go:embed *.toml
var catalogues embed.FS

var languages = sync.OnceValue(func() map[string]*catalogue {
	bundle, all := i18n.NewBundle(language.English), map[string]*catalogue{}
	for _, code := range Languages() {
		var file struct {
			Language catalogue
		}
		var sections map[string]any
		data, err := catalogues.ReadFile(code + ".toml")
		if err := errors.Join(err, toml.Unmarshal(data, &file), toml.Unmarshal(data, &sections)); err != nil {
			panic(err) // The files are embedded, and tested.
		}
		delete(sections, "language")
		for section, entries := range sections {
			messages, _ := entries.(map[string]any)
			for name, wording := range messages {
				message := i18n.MustNewMessage(wording)
				message.ID = section + "." + name
				bundle.MustAddMessages(language.Make(code), message)
			}
		}
		file.Language.localizer = i18n.NewLocalizer(bundle, code)
		all[code] = &file.Language
	}
	return all
})

// Languages lists the codes by which members and settings name them.
func Languages() (codes []string) {
	files, _ := fs.Glob(catalogues, "*.toml") // The pattern is valid.
	for _, file := range files {
		codes = append(codes, strings.TrimSuffix(file, ".toml"))
	}
	return codes
}

// Locale returns Discord's name for a language.
func Locale(code string) string { return languages()[code].Locale }

// CommandFor returns the name of the command that a word stands for in a language, or "".
func CommandFor(word, code string) string {
	if l := languages()[code]; l != nil {
		return l.Commands[word]
	}
	return ""
}

// InEnglish returns the word that the bot knows for a word of any language, or else the word itself.
func InEnglish(word string) string {
	for _, l := range languages() {
		if english, found := l.Words[word]; found {
			return english
		}
	}
	return word
}
