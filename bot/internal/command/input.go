package command

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"chessbot/bot/internal/text"
	"chessbot/bot/internal/view"
	"chessbot/chess"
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
	prefix := s.voice(*req).Printer.Prefix
	if rest, ok := strings.CutPrefix(content, mention); ok && mention != "" {
		req.Via, req.Text = Mention, strings.TrimLeft(rest, ",: ")
		if cmd, _ := route(*req); cmd == unknownWord {
			req.Text = strings.TrimPrefix(req.Text, prefix) // "@chessbot !move e4"
		}
		return true
	}
	if len(content) <= len(prefix) || !strings.EqualFold(content[:len(prefix)], prefix) {
		return false
	}
	req.Via, req.Text = Prefix, content[len(prefix):]
	cmd, words := route(*req)
	return cmd != unknownWord || nearest(words[0]) != nil
}

// IsMove reports whether a request could play a move.
func IsMove(req Request) bool {
	cmd, _ := route(req)
	return cmd.moves
}

// The rows for what names no command.
var (
	bareMove    = &spec{label: "move", run: moveWithoutName, moves: true, params: []Param{moveParam}}
	unknownWord = &spec{label: "unknown", run: unknown, reads: true, ownWords: true}
	button      = &spec{label: "button", run: press}
	tooLong     = &spec{label: "unknown", reads: true, run: func(*call) (*view.Reply, error) {
		return nil, view.Refuse("input.too_long", "Limit", maxCommand)
	}}
)

// route finds the row for a request, and the words that were typed for its arguments.
func route(req Request) (cmd *spec, words []string) {
	switch {
	case req.Button != "":
		return button, nil
	case req.Slash != "" && lookup(req.Slash) == nil: // one of a later release
		return unknownWord, []string{req.Slash}
	case req.Slash != "":
		return lookup(req.Slash), nil
	case utf8.RuneCountInString(req.Text) > maxCommand:
		return tooLong, nil
	}
	// The mention picker leaves mentions stuck to their neighbours.
	words = strings.Fields(mentionPattern.ReplaceAllString(req.Text, " $0 "))
	if len(words) == 0 {
		return lookup("help"), nil
	}
	if cmd := lookup(words[0]); cmd != nil {
		return cmd, words[1:]
	}
	_, err := chess.ParseMove(req.Text)
	// "!e2 e9" is a slip of the finger, but "!d20" is for a dice bot.
	if refused, ok := errors.AsType[*chess.MoveError](err); !ok || refused.Reason == chess.OffBoard && len(words) > 1 {
		return bareMove, words
	}
	return unknownWord, words
}

// playsHere reports whether the author has a seat in this channel's game.
func playsHere(c *call) bool {
	m, err := c.tx.Running()
	return err == nil && m.Plays(c.Member.ID)
}

func moveWithoutName(c *call) (*view.Reply, error) {
	if playsHere(c) || c.Via == Console {
		return move(c)
	}
	return unknown(c)
}

func unknown(c *call) (*view.Reply, error) {
	word := c.words[0]
	switch meant := nearest(word); {
	case c.Via == Prefix && (meant == nil || !playsHere(c)):
		return nil, errIgnored
	case meant != nil:
		return nil, view.Refuse("input.typo", "Word", text.Quote(word), "Command", meant.name)
	}
	return nil, view.Refuse("input.unknown_command", "Word", text.Quote(word))
}

// nearest returns the first command that is one typo from a word, or nil.
func nearest(word string) *spec {
	typed := []rune(strings.ToLower(word))
	for _, cmd := range table {
		if oneTypo(typed, []rune(cmd.name)) {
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
