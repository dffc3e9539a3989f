package command

import (
	"cmp"
	"slices"
	"strings"

	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
)

// An Alias is another word for a command. Its conditions keep it from answering what is meant for another
// bot, and so apply only after a prefix.
type Alias struct {
	// Words go before those that were typed.
	Words []string
	// Typed depends on the request alone, and When on the records. Either may be nil.
	Typed func(Request) bool
	When  func(*Call) bool
}

// Addressed reports whether a request names the bot: by its mention, after "chess", or at the console.
func Addressed(req Request) bool { return req.Via != Prefix || req.saysChess }

// MentionsSomebody reports whether a typed request has a mention in it.
func MentionsSomebody(req Request) bool {
	return req.Via != Prefix || MentionPattern.MatchString(req.Text)
}

// quitWords never act, since they may be for a music bot.
var (
	quitWords = []string{"quit", "stop", "cancel", "ff", "surrender"}
	quitting  = refusing("unknown", text.Refuse("input.quitting"))
)

// refusing returns the Spec of a request that is only ever refused.
func refusing(label string, refusal error) *Spec {
	return &Spec{Label: label, ReadOnly: true, OwnWords: true, Run: func(*Call) (*view.Reply, error) { return nil, refusal }}
}

// Find returns the command that a word stands for, as its name or as an alias, or nil.
func (t *Table) Find(word, language string) (*Spec, Alias) {
	if cmd := t.Lookup(cmp.Or(text.CommandFor(word, language), word)); cmd != nil {
		return cmd, Alias{When: cmd.When}
	}
	for _, cmd := range t.Commands {
		if alias, known := cmd.Aliases[word]; known {
			return cmd, alias
		}
	}
	return nil, Alias{}
}

// readCommand reads words that begin with a command's name or alias.
func (t *Table) readCommand(req Request, words []string) (r reading, named bool) {
	first := strings.ToLower(words[0])
	if slices.Contains(quitWords, first) {
		return reading{quitting, nil, PlaysHere}, true
	}
	cmd, alias := t.Find(first, req.language)
	if cmd == nil || alias.Typed != nil && !alias.Typed(req) {
		return r, false
	}
	cmd, rest := cmd.choose(slices.Concat(alias.Words, words[1:]))
	return reading{cmd, rest, alias.When}, true
}
