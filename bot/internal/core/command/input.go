package command

import (
	"regexp"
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
		if read(*req).cmd == unknownWord {
			req.Text = strings.TrimPrefix(req.Text, printer.Prefix) // "@chessbot !move e4"
		}
		return true
	}
	if prefix := printer.Prefix; len(content) > len(prefix) && strings.EqualFold(content[:len(prefix)], prefix) {
		req.Via, req.Text = Prefix, content[len(prefix):]
		r := read(*req)
		return r.cmd != unknownWord || nearest(r.words[0]) != nil
	}
	req.Via, req.Text = Bare, content
	if req.PuzzleFEN != "" {
		content = phrase.Unwrap(content) // spoiler bars
	} else if !s.listensTo(*req) {
		return false
	}
	_, err := phrase.ReadMove(content, phrase.Chat)
	return err == nil
}

// listensTo reports whether a message without a prefix could be a move, by where it is and who wrote it.
func (s *Service) listensTo(req Request) bool {
	game, running := s.Club.Index.At(req.Place)
	return running && (game.Has(req.Member.ID) || game.Crowd || req.Missed) && (req.Board != 0 || game.OwnThread || req.Place.Server.Direct())
}

// The rows for what names no command.
var (
	shortMove   = &spec{label: "move", run: moveWithoutName, moves: true, params: []Param{moveParam}}
	bareMove    = &spec{label: "move", run: moveWithoutPrefix, moves: true, params: []Param{moveParam}}
	bareAnswer  = &spec{label: "solve", run: solveWithoutPrefix, params: []Param{moveParam}}
	unknownWord = &spec{label: "unknown", run: unknown, reads: true, ownWords: true}
	button      = &spec{label: "button", run: press, ownWords: true}
	tooLong     = &spec{label: "unknown", reads: true, run: func(*call) (*view.Reply, error) {
		return nil, text.Refuse("input.too_long", "Limit", maxCommand)
	}}
)

// A reading is what a request asks for.
type reading struct {
	cmd   *spec
	words []string  // typed for its arguments
	when  condition // unless that holds, its prefixed form is taken for another bot's
}

// read is the one step in which people's words become a row of the table.
func read(req Request) reading {
	switch {
	case req.Button != "":
		return reading{cmd: button}
	case req.Slash != "" && lookupSlash(req.Slash) == nil: // one of a later release
		return reading{cmd: unknownWord, words: []string{req.Slash}}
	case req.Slash != "":
		return reading{cmd: lookupSlash(req.Slash)}
	case utf8.RuneCountInString(req.Text) > maxCommand:
		return reading{cmd: tooLong}
	case req.Via == Bare && req.PuzzleFEN != "":
		return reading{cmd: bareAnswer, words: strings.Fields(req.Text)}
	case req.Via == Bare:
		return reading{cmd: bareMove, words: strings.Fields(req.Text)}
	}
	// The mention picker leaves mentions stuck to their neighbours.
	words := strings.Fields(mentionPattern.ReplaceAllString(req.Text, " $0 "))
	if len(words) > 0 && strings.EqualFold(phrase.Keys(words[0]), "chess") {
		words, req.saysChess = words[1:], true
		if len(words) > 0 && mentionPattern.MatchString(words[0]) {
			return reading{cmd: lookup("start"), words: words}
		}
	}
	if len(words) == 0 {
		return reading{cmd: lookup("help")}
	}
	if r, named := readCommand(req, words); named {
		return r
	}
	if r, named := readCommand(req, asKeys(words)); named {
		return r
	}
	if _, err := phrase.ReadMove(strings.Join(words, " "), phrase.Short); !phrase.Unreadable(err) {
		return reading{cmd: shortMove, words: words}
	}
	return reading{cmd: unknownWord, words: words}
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

func unknown(c *call) (*view.Reply, error) {
	word := c.words[0]
	switch meant := nearest(word); {
	case c.Via == Prefix && (meant == nil || !playsHere(c)):
		return nil, errIgnored
	case meant != nil:
		return nil, text.Refuse("input.typo", "Word", text.Quote(word), "Command", meant.name)
	}
	return nil, text.Refuse("input.unknown_command", "Word", text.Quote(word))
}

// nearest returns the first command that is one typo from a word, or nil.
func nearest(word string) *spec {
	typed := []rune(strings.ToLower(word))
	for _, cmd := range table {
		if !cmd.exact && oneTypo(typed, []rune(cmd.name)) {
			return cmd
		}
	}
	return nil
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

// mentionPattern matches "<@123>", and the older "<@!123>".
var mentionPattern = regexp.MustCompile(`<@!?(\d{1,19})>`)

func parseMention(word string) (storage.UserID, bool) {
	match := mentionPattern.FindStringSubmatch(word)
	if match == nil {
		return 0, false
	}
	id, _ := strconv.ParseUint(match[1], 10, 64) // 19 digits always fit
	return storage.UserID(id), id != 0
}
