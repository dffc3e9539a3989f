package phrase

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"chessbot/chess"
)

// Letters names the language in whose letters a member types the pieces. It is stored. The zero Letters reads
// English, and the other languages' letters too where they cannot be mistaken.
type Letters string

// alphabets has each language's letters for the king, queen, rook, bishop and knight.
var alphabets = map[Letters][5]string{
	"de": {"K", "D", "T", "L", "S"},
	"nl": {"K", "D", "T", "L", "P"},
	"es": {"R", "D", "T", "A", "C"},
	"it": {"R", "D", "T", "A", "C"},
	"fr": {"R", "D", "T", "F", "C"},
	"pt": {"R", "D", "T", "B", "C"},
	"ru": {"Кр", "Ф", "Л", "С", "К"},
}

const englishLetters = "KQRBN"

// cyrillicTwins are the Latin letters that look like Russian ones.
var cyrillicTwins = strings.NewReplacer("Kp", "Кр", "Kр", "Кр", "Кp", "Кр", "K", "К", "C", "С")

// AllLetters returns the languages that can be set, in order.
func AllLetters() []Letters { return slices.Sorted(maps.Keys(alphabets)) }

// roleIn returns the piece that a capital stands for in a language, or zero.
func (l Letters) roleIn(letter string) chess.Role {
	alphabet := alphabets[l]
	for _, spelling := range []string{letter, cyrillicTwins.Replace(letter), strings.ReplaceAll(letter, "С", "C")} {
		if at := slices.Index(alphabet[:], spelling); at >= 0 {
			return chess.King - chess.Role(at)
		}
	}
	return 0
}

// foreignRole returns the piece that a capital stands for in any language, unless English uses the letter. No two
// languages differ on such a letter.
func foreignRole(letter string) chess.Role {
	if utf8.RuneCountInString(letter) > 1 { // Only the Russian king has two, whichever of them are Latin.
		letter = cyrillicTwins.Replace(letter)
	}
	for _, alphabet := range alphabets {
		if at := slices.Index(alphabet[:], letter); at >= 0 && !strings.ContainsAny(letter, englishLetters+"P") {
			return chess.King - chess.Role(at)
		}
	}
	return 0
}

// Write puts a move in SAN into the language's letters.
func (l Letters) Write(san string) string {
	if l == "" {
		return san
	}
	var written strings.Builder
	for _, r := range san {
		if at := strings.IndexRune(englishLetters, r); at >= 0 {
			written.WriteString(alphabets[l][at])
		} else {
			written.WriteRune(r)
		}
	}
	return written.String()
}

// OtherLetters says that a move names its piece in a language other than the one that its typist has set.
type OtherLetters struct{ Letters Letters }

func (OtherLetters) Error() string { return "the piece's letter is not of the language that is set" }

var (
	// A move number, a letter, and what can follow a piece's letter.
	pieceMove = lazyPattern(`^((?:\d+ ?\.+|\.{2,}|…)? ?)([KКkк][pр]|\pL) ?((?i:[a-h]?[1-8]? ?(?:[-–x×:]|to)? ?[a-h][1-8]).*)$`)
	// A move to the last rank, the new piece's letter, and the signs after that.
	promotion = lazyPattern(`^(.*[a-hA-H][18] ?[=/(]? ?)([KКkк][pр]|\pL)(\)?[ +#!?.]*)$`)
	// Two squares with something between them, without the first file.
	fromARank = lazyPattern(`^[1-8][^a-hxA-HX]`)
)

func capitalised(letter string) string {
	first, size := utf8.DecodeRuneInString(letter)
	return string(unicode.ToUpper(first)) + letter[size:]
}

// withEnglishPromotion rewrites the letter of the piece that a pawn becomes. An English letter that the language
// does not use keeps its meaning, since the bot's own advice has those.
func (l Letters) withEnglishPromotion(text string) string {
	parts := promotion().FindStringSubmatch(text)
	if parts == nil {
		return text
	}
	role := l.roleIn(capitalised(parts[2]))
	if l == "" {
		role = foreignRole(capitalised(parts[2]))
	}
	if role == 0 {
		return text
	}
	return parts[1] + string(englishLetters[chess.King-role]) + parts[3]
}

// readLetters reads a move whose piece may be named in another language. It hands a text on to the English reader
// only where that cannot take a piece for another.
func (l Letters) readLetters(text string) (Move, error) {
	text = l.withEnglishPromotion(text)
	asEnglish := strings.ReplaceAll(text, "С", "C")
	parts := pieceMove().FindStringSubmatch(text)
	if parts == nil {
		return oneOf(asEnglish)
	}
	number, letter, rest := parts[1], parts[2], parts[3]
	file := strings.ToLower(strings.ReplaceAll(letter, "С", "C"))
	isFile, isCapital := len(file) == 1 && file <= "h", letter == capitalised(letter)
	role := foreignRole(letter)
	if l != "" {
		role = l.roleIn(capitalised(letter))
	}
	switch {
	case isFile && fromARank().MatchString(rest), role == chess.Bishop && file == "b":
		return oneOf(asEnglish)
	case role != 0 && (isCapital || !isFile):
		return l.readPiece(role, number, letter, rest)
	case l == "" && file == "p":
		return withRival(asEnglish, chess.Knight, rest)
	case l == "" || file != "b" && (isFile || !strings.ContainsAny(file, "kqrn")):
		if l != "" && isFile && strings.HasPrefix(rest, "x") {
			asEnglish = number + "♙" + file + rest
		}
		return oneOf(asEnglish)
	case file == "b" && rest[0] <= '8':
		return oneOf(number + file + rest)
	case file == "b" && (rest[0] == 'x' || !isCapital && rest[0] != 'b'):
		return oneOf(number + "♙b" + rest)
	}
	return Move{}, OtherLetters{l}
}

// readPiece reads a move whose first letter stands for a piece. That letter may also look like a file, or like
// the English king.
func (l Letters) readPiece(role chess.Role, number, letter, rest string) (m Move, err error) {
	if m, err = oneOf(number + "♘" + rest); err != nil {
		return m, err
	}
	m.readings[0] = m.readings[0].By(role)
	file := strings.ToLower(strings.ReplaceAll(letter, "С", "C"))
	switch {
	case l == "" && letter == "К":
		m.rival = &rival{notation: m.readings[0].By(chess.King)}
	case len(file) > 1 || file > "h":
	case rest[0] <= '8':
		m.rival = fileRival(number+file+rest, true)
	case l == "" && rest[0] != file[0]: // No pawn's move is written "cc3".
		m.rival = fileRival(number+"♙"+file+rest, rest[0] == 'x')
	}
	return m, nil
}

// A rival is another way to read a move's first letter. Where it fits as well, neither move is played.
type rival struct {
	notation chess.Notation
	// standsIn is set if the rival is played where only it fits.
	standsIn bool
	// spelling is set for a file. A piece on that file is a rival even if its king's safety forbids the move.
	spelling string
}

func fileRival(spelling string, standsIn bool) *rival {
	notation, err := chess.ParseMove(spelling)
	if err != nil {
		return nil
	}
	return &rival{notation, standsIn, strings.TrimPrefix(spelling, "♙")}
}

func withRival(text string, role chess.Role, rest string) (Move, error) {
	m, err := oneOf(text)
	if notation, unread := chess.ParseMove("♘" + rest); unread == nil {
		m.rival = &rival{notation: notation.By(role)}
	}
	return m, err
}

// fitting returns the moves, in SAN, that a notation may have been meant for.
func fitting(g *chess.Game, notation chess.Notation) []string {
	m, err := g.Resolve(notation)
	if err == nil {
		return []string{g.Position().SAN(m)}
	}
	refused, _ := errors.AsType[*chess.MoveError](err)
	if refused.Reason == chess.Ambiguous || refused.Reason == chess.NotACapture {
		return refused.Choices
	}
	return nil
}

var kingsSafety = []chess.Reason{chess.Pinned, chess.UncoversKing, chess.StillInCheck, chess.IntoCheck, chess.MustCapture}

// resolve finds the move of a text that has a rival reading.
func (r *rival) resolve(g *chess.Game, usual chess.Notation) (chess.Move, error) {
	own, other := fitting(g, usual), fitting(g, r.notation)
	_, err := g.Resolve(r.notation)
	if refused, ok := errors.AsType[*chess.MoveError](err); ok && r.spelling != "" && slices.Contains(kingsSafety, refused.Reason) {
		other = []string{r.spelling}
	}
	switch {
	case own != nil && other != nil && !slices.Equal(own, other):
		return 0, &chess.MoveError{Reason: chess.Ambiguous, Choices: slices.Concat(own, other)}
	case own == nil && other != nil && r.standsIn:
		return g.Resolve(r.notation)
	case own == nil && other != nil:
		return 0, &chess.MoveError{Reason: chess.ForeignLetter, Choices: other}
	}
	return g.Resolve(usual)
}

// isPieceLetter reports whether a word is a piece's letter in any language, in either case.
func isPieceLetter(word string) bool { return word != "" && foreignRole(capitalised(word)) != 0 }
