package phrase

import (
	"strings"
	"unicode"

	"chessbot/bot/internal/lang/text"
)

// figurines mean the same whatever letters a member has set.
var figurines = map[string]string{"pawn": "♙", "knight": "♘", "bishop": "♗", "rook": "♖", "queen": "♕", "king": "♔"}

// synonyms lead to the words that notation, figurines and castlings know.
var synonyms = map[string]string{
	"takes": "x", "take": "x", "captures": "x", "from": "", "on": "", "castles": "castle", "castling": "castle",
	"kingside": "short", "queenside": "long",
}

var castlings = map[string][]string{
	"castle":       {"O-O", "O-O-O"},
	"castle short": {"O-O"}, "short castle": {"O-O"},
	"castle long": {"O-O-O"}, "long castle": {"O-O-O"},
}

// lookAlikes are Cyrillic. The capital С is left to readLetters, since it is a bishop too.
var lookAlikes = strings.NewReplacer("а", "a", "с", "c", "е", "e", "х", "x", "А", "A", "Е", "E", "Х", "X")

func plainWord(word string) string {
	if known, ok := synonyms[strings.ToLower(word)]; ok {
		return known
	}
	return Keys(lookAlikes.Replace(text.InEnglish(word)))
}

// asNotation turns "knight takes f3" into "♘ x f3".
func asNotation(text string) string {
	var words []string
	for word := range strings.FieldsSeq(text) {
		word = plainWord(word)
		if letter, isPiece := figurines[strings.ToLower(word)]; isPiece && len(words) == 0 {
			word = letter
		}
		if word != "" {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

var moveLike = lazyPattern(`[a-h][1-8]|^[a-z]\d+$|^[a-h0-8kqrnpox]$|^[o0](-?[o0])+$|^[a-hkqrnp]x[a-h]?$|^(to|or|e\.?p|castle|short|long)$`)

// partOfAMove reports whether dropping a word could change what was meant.
func partOfAMove(word string) bool {
	word = strings.TrimFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !isFigurine(r) })
	word = strings.ToLower(plainWord(word))
	twoFiles := len(word) == 2 && strings.Trim(word, "abcdefgh") == "" && adjacent(word[:1], word[1:])
	return twoFiles || isPieceLetter(word) || figurines[word] != "" || moveLike().MatchString(word) ||
		strings.ContainsFunc(word, isFigurine)
}

func isFigurine(r rune) bool { return '♔' <= r && r <= '♟' }

var wrappers = [...][2]string{
	{"||", "||"}, {"`", "`"}, {"*", "*"}, {"_", "_"}, {`"`, `"`}, {"'", "'"},
	{"“", "”"}, {"‘", "’"}, {"«", "»"}, {"(", ")"}, {"[", "]"},
}

// Unwrap takes spoiler bars, backticks, quotes, brackets and emphasis off a text.
func Unwrap(text string) string {
	for _, w := range wrappers {
		if len(text) > len(w[0])+len(w[1]) && strings.HasPrefix(text, w[0]) && strings.HasSuffix(text, w[1]) {
			return Unwrap(strings.TrimSpace(text[len(w[0]) : len(text)-len(w[1])]))
		}
	}
	return text
}

var moveNumber = lazyPattern(`^\d*\.+`)

// Line splits a run of moves, a word each, and drops their numbers.
func Line(typed string) (moves []string) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(Unwrap(typed), ",", " ")) {
		if move := moveNumber().ReplaceAllString(word, ""); move != "" {
			moves = append(moves, move)
		}
	}
	return moves
}
