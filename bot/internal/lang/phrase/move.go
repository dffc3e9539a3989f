// Package phrase reads what people type, where that is more than notation: moves
// in words, pasted positions, clocks, and keys hit with the Hangul keyboard on.
// Whatever it reads can mean one thing only.
package phrase

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"chessbot/chess"
)

// A Liberty is how freely a text is read. The surer it is that a move was meant, the freer.
type Liberty int

// The liberties.
const (
	// Chat is for text without a prefix: nothing but the move, with a square or a dash in it.
	Chat Liberty = iota
	// Short is for "!e4". The move may be wrapped in markup, or be letters alone.
	Short
	// Named is for "!move e4". It also takes two files alone, and a closing remark.
	Named
)

// A Move is one as typed, not yet matched against a position.
type Move struct {
	typed string
	// readings are the moves that it may be: "castle" has two, and "ed" one for each rank.
	readings []chess.Notation
	// files are those of a pawn's capture that names no rank.
	files   string
	rival   *rival
	letters Letters
}

// An Error is why a typed move was not played. Its cause is a *chess.MoveError, a NoCapture or an OtherLetters.
type Error struct {
	Typed string
	Cause error
}

func (e Error) Error() string { return e.Cause.Error() }
func (e Error) Unwrap() error { return e.Cause }

// NoCapture says that no pawn on one file can take anything on the other.
type NoCapture struct{ From, To string }

func (NoCapture) Error() string { return "no such capture" }

// longestMove is in words: "knight from g1 takes on f3".
const longestMove = 6

// ReadMove reads a move as one who has set no letters types it.
func ReadMove(typed string, liberty Liberty) (Move, error) {
	return Letters("").ReadMove(typed, liberty)
}

// ReadMove reads a move, or fails with an Error.
func (l Letters) ReadMove(typed string, liberty Liberty) (Move, error) {
	if liberty == Chat && (strings.ContainsAny(typed, "?\n") || !strings.ContainsAny(typed, "12345678-–")) {
		return Move{}, Error{typed, &chess.MoveError{Reason: chess.Unreadable}}
	}
	words := strings.Fields(typed)
	m, err := l.readWords(words, liberty)
	for end := len(words) - 1; err != nil && liberty == Named && end > 0 && !partOfAMove(words[end]); end-- {
		if shorter, unread := l.readWords(words[:end], liberty); unread == nil {
			m, err = shorter, nil
		}
	}
	if err != nil {
		return Move{}, Error{typed, err}
	}
	m.typed, m.letters = typed, l
	return m, nil
}

// Unreadable reports whether an error of ReadMove leaves open that the text was
// something else. "e2 e9" is a slip of the finger, but "d20" is for a dice bot.
func Unreadable(err error) bool {
	failure, _ := errors.AsType[Error](err)
	refused, ok := errors.AsType[*chess.MoveError](err)
	return ok && (refused.Reason != chess.OffBoard || len(strings.Fields(failure.Typed)) < 2)
}

var fileCapture = lazyPattern(`^([a-hAC-H]) ?(x?) ?([a-h])$`) // A capital B is a bishop.

func (l Letters) readWords(words []string, liberty Liberty) (Move, error) {
	if len(words) > longestMove {
		return Move{}, &chess.MoveError{Reason: chess.Unreadable}
	}
	text := strings.Join(words, " ")
	if liberty > Chat {
		text = Unwrap(text)
	}
	text = asNotation(text)
	if sides, castles := castlings[strings.TrimRight(strings.ToLower(text), ".!+")]; castles {
		return oneOf(sides...)
	}
	if files := fileCapture().FindStringSubmatch(strings.ReplaceAll(text, "С", "C")); files != nil &&
		adjacent(files[1], files[3]) && (liberty == Named || files[2] != "") {
		return captureBetween(strings.ToLower(files[1]), files[3])
	}
	return l.readLetters(text)
}

func oneOf(spellings ...string) (m Move, err error) {
	for _, spelling := range spellings {
		notation, err := chess.ParseMove(spelling)
		if err != nil {
			return m, err
		}
		m.readings = append(m.readings, notation)
	}
	return m, nil
}

func captureBetween(from, to string) (Move, error) {
	var spellings []string
	for _, rank := range "12345678" {
		spellings = append(spellings, "P"+from+"x"+to+string(rank))
	}
	m, err := oneOf(spellings...)
	m.files = from + to
	return m, err
}

func adjacent(a, b string) bool {
	distance := int(strings.ToLower(a)[0]) - int(b[0])
	return distance == 1 || distance == -1
}

// NamesPromotion reports whether the text says what a pawn is to become.
func (m Move) NamesPromotion() bool { return m.readings[0].NamesPromotion() }

// In returns the one legal move that the text can mean, or an Error. It never chooses between two.
func (m Move) In(g *chess.Game) (chess.Move, error) {
	var fits []string
	var found chess.Move
	var failure error
	for _, reading := range slices.Backward(m.readings) {
		move, err := g.Resolve(reading)
		if m.rival != nil {
			move, err = m.rival.resolve(g, reading)
		}
		if err != nil {
			failure = err
			continue
		}
		found, fits = move, append(fits, g.Position().SAN(move))
	}
	switch {
	case len(fits) == 1:
		return found, nil
	case len(fits) > 1:
		slices.Sort(fits)
		failure = &chess.MoveError{Reason: chess.Ambiguous, Choices: fits}
	case m.files != "":
		failure = NoCapture{m.files[:1], m.files[1:]}
	}
	if refused, ok := errors.AsType[*chess.MoveError](failure); ok { // Advice must work when it is typed.
		for i, san := range refused.Choices {
			refused.Choices[i] = m.letters.Write(san)
		}
	}
	return 0, Error{m.typed, failure}
}

// MoveIn reads what is surely meant as a move, and finds it in a game.
func (l Letters) MoveIn(g *chess.Game, typed string) (chess.Move, error) {
	m, err := l.ReadMove(typed, Named)
	if err != nil {
		return 0, err
	}
	return m.In(g)
}

// Patterns are compiled on first use, which keeps them out of start-up.
func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
