package pgn

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// These are the reasons for refusing a whole file.
var (
	ErrFileTooLarge = fmt.Errorf("the file is larger than %d MB", MaxFileSize>>20)
	ErrTooManyGames = fmt.Errorf("the file has more than %d games", MaxGames)
	ErrNoGame       = errors.New("there is no game in it")
)

// Split decodes a file and returns the text of each of its games. A file is Unicode, or else in the
// standard's Latin-1.
func Split(file []byte) (games []string, err error) {
	if len(file) > MaxFileSize {
		return nil, ErrFileTooLarge
	}
	fallback := unicode.UTF8.NewDecoder()
	if !utf8.Valid(file) {
		fallback = charmap.Windows1252.NewDecoder()
	}
	if file, _, err = transform.Bytes(unicode.BOMOverride(fallback), file); err != nil {
		return nil, err
	}
	s := scanner{text: strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(file))}
	for s.at < len(s.text) && len(games) <= MaxGames {
		if game, found := s.game(); found {
			games = append(games, game)
		}
	}
	switch {
	case len(games) == 0:
		return nil, ErrNoGame
	case len(games) > MaxGames:
		return nil, ErrTooManyGames
	}
	return games, nil
}

// game moves past one game. That ends with its result, or else where the next one's tags begin. It reports
// false if there were only comments, as there are before and after the games of some files.
func (s *scanner) game() (text string, found bool) {
	start, depth, inMoves := s.at, 0, false
	names := map[string]bool{}
	for {
		before := s.at
		switch t := s.next(); t.kind {
		case endOfText:
			return s.text[start:], found
		case tagPair:
			name := parseTag(t.text).Name
			if inMoves || names[name] && name == "Event" {
				s.at = before
				return s.text[start:before], found
			}
			names[name], found = true, true
		case openVariation:
			depth++
		case closeVariation:
			depth--
		case resultWord:
			if depth <= 0 {
				return s.text[start:s.at], found
			}
		case word:
			inMoves, found = true, true
		case comment:
		}
	}
}

var unescaping = strings.NewReplacer(`\\`, `\`, `\"`, `"`)

func parseTag(inside string) Tag {
	name, value := strings.TrimSpace(inside), ""
	if at := strings.IndexFunc(name, func(r rune) bool { return isSpace(r) || isQuote(r) }); at >= 0 {
		name, value = name[:at], strings.TrimLeftFunc(name[at:], isSpace)
	}
	if first, size := utf8.DecodeRuneInString(value); isQuote(first) {
		value = value[size:]
	}
	if last, size := utf8.DecodeLastRuneInString(value); isQuote(last) {
		value = value[:len(value)-size]
	}
	return Tag{name, unescaping.Replace(value)}
}
