package command

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

// maxCommand is the most characters that a Discord message can have.
const maxCommand = 4000

// Normalise makes full-width characters and odd spaces plain, and drops invisible ones.
func Normalise(typed string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, norm.NFKC.String(typed)))
}

// Recognise reads a chat message. It fills in the request's Via and Text if the
// message may be a command. The mention is the one that addresses the bot, if any.
func (s *Service) Recognise(req *Request, content, mention string) bool {
	content = Normalise(content)
	printer := s.formatter(*req).Printer
	req.language = printer.Language
	if rest, ok := strings.CutPrefix(content, mention); ok && mention != "" {
		req.Via, req.Text = Mention, strings.TrimLeft(rest, ",: ")
		if s.Table.read(*req).Spec == unknownWord {
			req.Text = strings.TrimPrefix(req.Text, printer.Prefix) // People type "@chessbot !move e4".
		}
		return true
	}
	if prefix := printer.Prefix; len(content) > len(prefix) && strings.EqualFold(content[:len(prefix)], prefix) {
		req.Via, req.Text = Prefix, content[len(prefix):]
		req.known = s.Table.read(*req)
		return req.known.Spec != unknownWord || s.Table.nearest(req.known.Words[0]) != nil
	}
	req.Via, req.Text = Bare, content
	for _, id := range req.RepliesTo.Buttons {
		if button := s.Table.buttons[id.Subject]; button != nil && button.OnReply != nil {
			req.known, req.Button = reading{Spec: button.OnReply, Words: strings.Fields(content)}, id
			return true
		}
	}
	for _, cmd := range s.Table.unnamed {
		if cmd.Hears != nil && cmd.Hears(s.Club, *req) {
			req.known = reading{Spec: cmd, Words: strings.Fields(content)}
			return true
		}
	}
	return false
}

// A reading is what a request asks for.
type reading struct {
	Spec *Spec
	// Words are those that were typed for its arguments.
	Words []string
	// when, if it is set, must hold, or else the prefixed form is taken for another bot's.
	when func(*Call) bool
}

// asKeys reads a command as if the Hangul keyboard had been off. A move reads its own
// words, which may be Korean, as a unit after a number is.
func asKeys(words []string) []string {
	keys := []string{phrase.Keys(words[0])}
	for _, word := range words[1:] {
		if keys[0] != "m" && keys[0] != "move" && !unicode.IsDigit(rune(word[0])) {
			word = phrase.Keys(word)
		}
		keys = append(keys, word)
	}
	return keys
}

// Unknown answers a word that is no command. After a prefix it does so only for a player's typo, since the word may be for another bot.
func Unknown(c *Call) (*view.Reply, error) {
	word := c.Words[0]
	switch meant := c.Table().nearest(word); {
	case c.Via == Prefix && (meant == nil || !PlaysHere(c)):
		return nil, ErrIgnored
	case meant != nil:
		return nil, text.Refuse("input.typo", "Word", text.Quote(word), "Command", meant.Name)
	}
	return nil, text.Refuse("input.unknown_command", "Word", text.Quote(word))
}

// oneTypo reports whether a letter added, dropped, changed or swapped with the next makes a into b.
func oneTypo(a, b []rune) bool {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}

// MentionPattern matches "<@123>", and the older "<@!123>".
var MentionPattern = regexp.MustCompile(`<@!?(\d{1,19})>`)

// ParseMention reads a word that mentions a member.
func ParseMention(word string) (storage.UserID, bool) {
	match := MentionPattern.FindStringSubmatch(word)
	if match == nil {
		return 0, false
	}
	id, _ := strconv.ParseUint(match[1], 10, 64) // 19 digits always fit
	return storage.UserID(id), id != 0
}

// These stand for text that is no command.
var (
	unknownWord = &Spec{Label: "unknown", Run: Unknown, ReadOnly: true, OwnWords: true}
	tooLong     = refusing("unknown", text.Refuse("input.too_long", "Limit", maxCommand))
)

// read is the one step in which a request becomes a command.
func (t *Table) read(req Request) reading {
	switch {
	case req.known.Spec != nil:
		return req.known
	case req.pressed:
		return reading{Spec: cmp.Or(t.buttons[req.Button.Subject], lapsedButton)}
	case req.Slash != "" && t.lookupSlash(req.Slash) == nil: // A later release has registered it.
		return reading{Spec: unknownWord, Words: []string{req.Slash}}
	case req.Slash != "":
		return reading{Spec: t.lookupSlash(req.Slash)}
	case utf8.RuneCountInString(req.Text) > maxCommand:
		return reading{Spec: tooLong}
	}
	// The mention picker leaves mentions stuck to their neighbours.
	words := strings.Fields(MentionPattern.ReplaceAllString(req.Text, " $0 "))
	if len(words) > 0 && strings.EqualFold(phrase.Keys(words[0]), "chess") {
		words, req.saysChess = words[1:], true
		if len(words) > 0 && MentionPattern.MatchString(words[0]) {
			words = slices.Insert(words, 0, "start")
		}
	}
	if len(words) == 0 {
		words = []string{"help"}
	}
	if r, named := t.readCommand(req, words); named {
		return r
	}
	if r, named := t.readCommand(req, asKeys(words)); named {
		return r
	}
	for _, cmd := range t.unnamed {
		if cmd.Reads != nil && cmd.Reads(words) {
			return reading{Spec: cmd, Words: words}
		}
	}
	return reading{Spec: unknownWord, Words: words}
}

// nearest returns the first command that is one typo from a word, or nil.
func (t *Table) nearest(word string) *Spec {
	typed := []rune(strings.ToLower(word))
	for _, cmd := range t.Commands {
		if !cmd.NoTypos && oneTypo(typed, []rune(cmd.Name)) {
			return cmd
		}
	}
	return nil
}

// NeverDropped reports whether a request is one that a full queue still takes: an entry, or a vote.
func (t *Table) NeverDropped(req Request, crowdPlays bool) bool {
	cmd := t.read(req).Spec
	return cmd.IsEntry || crowdPlays && cmd.IsVote
}
