package pgn

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"chessbot/chess"
)

type tokenKind int

const (
	endOfText tokenKind = iota
	tagPair             // Its text is what stands between the brackets.
	comment
	openVariation
	closeVariation
	resultWord
	word // It is a move, a move's number or an annotation.
)

type token struct {
	kind tokenKind
	text string
}

// A scanner cuts text, whose lines end in "\n", into tokens.
type scanner struct {
	text string
	at   int
}

var results = map[string]chess.Result{
	"*": chess.NoResult, "1-0": chess.WhiteWins, "0-1": chess.BlackWins, "1/2-1/2": chess.Draw,
	"1–0": chess.WhiteWins, "0–1": chess.BlackWins, "½-½": chess.Draw, "½–½": chess.Draw, "1/2": chess.Draw,
	"1⁄2-1⁄2": chess.Draw, "1/2–1/2": chess.Draw,
}

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\x1a' || r == '\u200b' }

func (s *scanner) next() token {
	for {
		rest := strings.TrimLeftFunc(s.text[s.at:], isSpace)
		if s.at = len(s.text) - len(rest); rest == "" {
			return token{kind: endOfText}
		}
		switch first := rest[0]; {
		case first == '%' && (s.at == 0 || s.text[s.at-1] == '\n'): // Such a line is for other programs.
			s.through('\n')
		case first == '{':
			return token{comment, s.through('}')}
		case first == ';':
			return token{comment, s.through('\n')}
		case first == '[':
			return token{tagPair, s.tag()}
		case first == '(':
			s.at++
			return token{kind: openVariation}
		case first == ')':
			s.at++
			return token{kind: closeVariation}
		default:
			return s.word(rest)
		}
	}
}

// through returns the text after the next byte and up to a delimiter, or to the end, and moves past it.
func (s *scanner) through(delimiter byte) string {
	inside, _, _ := strings.Cut(s.text[s.at+1:], string(delimiter))
	s.at = min(s.at+len(inside)+2, len(s.text))
	return inside
}

// tag reads to the first bracket that follows a closing quote, or else to the end of the line. So a value
// may hold brackets, and quotes that a careless program has not escaped.
func (s *scanner) tag() string {
	start, last := s.at+1, rune(0)
	escaped, quotes := false, 0
	for offset, r := range s.text[start:] {
		if r == '\n' || r == ']' && (quotes == 0 || quotes > 1 && isQuote(last)) {
			s.at = start + offset + 1
			return s.text[start : start+offset]
		}
		switch {
		case escaped:
			last = 0
		case isQuote(r):
			last, quotes = r, quotes+1
		case !isSpace(r):
			last = r
		}
		escaped = r == '\\' && !escaped
	}
	s.at = len(s.text)
	return s.text[start:]
}

func isQuote(r rune) bool { return r == '"' || r == '“' || r == '”' }

func (s *scanner) word(rest string) token {
	_, size := utf8.DecodeRuneInString(rest)
	end := strings.IndexFunc(rest[size:], func(r rune) bool { return isSpace(r) || strings.ContainsRune("{;[()$*", r) })
	if end >= 0 {
		rest = rest[:size+end]
	}
	s.at += len(rest)
	if _, isResult := results[rest]; isResult {
		return token{resultWord, rest}
	}
	return token{word, rest}
}
