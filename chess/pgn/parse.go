package pgn

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"chessbot/chess"
)

// These are the reasons for refusing a game, besides a [*BadMove], an [UnknownRules] and a [*chess.FENError].
var (
	ErrLineTooLong  = fmt.Errorf("a line has more than %d plies", MaxLinePlies)
	ErrGameTooLarge = fmt.Errorf("the game has more than %d plies in all its lines", MaxGamePlies)
	ErrTooDeep      = fmt.Errorf("its variations have more than %d levels", MaxDepth)
	ErrBrackets     = errors.New("the brackets of its variations do not match")
)

// A BadMove is one that cannot be read or played.
type BadMove struct {
	Number int
	Side   chess.Color
	Text   string
	Cause  error // It is a *chess.MoveError.
	// Read is how many plies of the game were read before it.
	Read int
}

func (e *BadMove) Error() string {
	return fmt.Sprintf("move %d%s %.40q: %v", e.Number, [...]string{".", "..."}[e.Side], e.Text, e.Cause)
}

func (e *BadMove) Unwrap() error { return e.Cause }

// UnknownRules is the value of a Variant tag that names none of this program's rule sets.
type UnknownRules string

func (e UnknownRules) Error() string {
	return fmt.Sprintf("its rules, %.40q, are not known here", string(e))
}

// Parse reads one game of those that Split returns.
func Parse(text string) (*Game, error) {
	s, head := scanner{text: text}, new(Game)
	var leading []string
	t := s.next()
	for ; t.kind == tagPair || t.kind == comment; t = s.next() {
		if t.kind == comment {
			leading = append(leading, t.text)
		} else if tag := parseTag(t.text); isTagName(tag.Name) {
			head.Tags, leading = append(head.Tags, tag), nil // A comment before a tag is about the file.
		}
	}
	start, err := startOf(head)
	if err != nil {
		return nil, err
	}
	p := parser{Game: New(start)}
	p.Tags, p.Result = head.Tags, cmp.Or(results[head.Tag("Result")], chess.NoResult)
	p.Nodes[Root].Comment = joinComments(leading...)
	for ; t.kind != endOfText && err == nil; t = s.next() {
		err = p.take(t)
	}
	if err == nil && len(p.resume) > 0 {
		err = ErrBrackets
	}
	if err != nil {
		return nil, err
	}
	p.flushComments()
	return p.Game, nil
}

func isTagName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func startOf(head *Game) (chess.Position, error) {
	// Programs differ in the case and the spacing of a variant's name.
	simplify := func(name string) string { return strings.NewReplacer(" ", "", "-", "").Replace(strings.ToLower(name)) }
	variant := simplify(head.Tag("Variant"))
	for _, rules := range chess.AllRules() {
		if !slices.ContainsFunc(rules.Traits().Variants, func(name string) bool { return simplify(name) == variant }) {
			continue
		}
		if fen := head.Tag("FEN"); fen != "" {
			return chess.ParseFEN(rules, fen)
		}
		return rules.Start(chess.UsualStart), nil
	}
	return chess.Position{}, UnknownRules(head.Tag("Variant"))
}

// A parser builds a game's tree from its tokens.
type parser struct {
	*Game
	at NodeID
	// resume holds, for each open variation, where the enclosing line goes on.
	resume []NodeID
	// opening is set from a variation's bracket until its first move.
	opening  bool
	comments []string // These have been read since the last move or bracket.
	moves    [256]chess.Move
}

func (p *parser) take(t token) error {
	switch t.kind {
	case comment:
		p.comments = append(p.comments, t.text)
	case openVariation:
		if len(p.resume) == MaxDepth {
			return ErrTooDeep
		}
		if p.at == Root || p.opening {
			return ErrBrackets
		}
		p.flushComments()
		p.resume, p.at, p.opening = append(p.resume, p.at), p.Nodes[p.at].Parent, true
	case closeVariation:
		if len(p.resume) == 0 {
			return ErrBrackets
		}
		if !p.opening { // The comments of a variation without moves go to the move before it.
			p.flushComments()
		}
		p.at, p.resume, p.opening = p.resume[len(p.resume)-1], p.resume[:len(p.resume)-1], false
	case resultWord:
		if len(p.resume) == 0 && p.Result == chess.NoResult {
			p.Result = results[t.text]
		}
	case word:
		return p.takeWord(t.text)
	case tagPair, endOfText:
	}
	return nil
}

func (p *parser) flushComments() {
	if node := &p.Nodes[p.at]; len(p.comments) > 0 {
		node.Comment, p.comments = joinComments(append([]string{node.Comment}, p.comments...)...), nil
	}
}

// joinComments makes one comment of several, with single spaces, that can be written between braces.
func joinComments(comments ...string) string {
	return strings.ReplaceAll(strings.Join(strings.FieldsFunc(strings.Join(comments, " "), isSpace), " "), "}", ")")
}

// signs are the annotations that some programs write in place of a NAG's number.
var signs = map[string]uint8{
	"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "□": 7, "=": 10, "∞": 13, "+=": 14, "+/=": 14, "⩲": 14, "=+": 15, "=/+": 15,
	"⩱": 15, "+/-": 16, "±": 16, "-/+": 17, "∓": 17, "+-": 18, "-+": 19, "N": 146,
}

var nullMoves = []string{"--", "Z0", "0000", "@@@@"}

// takeWord reads a move, which may have its number before it and a mark after it, or an annotation.
func (p *parser) takeWord(text string) error {
	if number, isNAG := strings.CutPrefix(text, "$"); isNAG {
		nag, _ := strconv.ParseUint(number, 10, 8)
		p.annotate(uint8(nag))
		return nil
	}
	if afterDigits := strings.TrimLeft(text, "0123456789"); text != "0000" &&
		(afterDigits == "" || strings.IndexAny(afterDigits, ".…") == 0) {
		text = strings.TrimLeft(afterDigits, ".…")
	}
	if nag, isSign := signs[text]; isSign || text == "" || text == "e.p." {
		p.annotate(nag)
		return nil
	}
	move := strings.TrimRight(text, "!?")
	m, err := p.resolve(move)
	position := p.Nodes[p.at].Position
	switch {
	case err != nil:
		return &BadMove{position.MoveNumber(), position.Turn(), text, err, len(p.Nodes) - 1}
	case p.Nodes[p.at].Ply == MaxLinePlies:
		return ErrLineTooLong
	case len(p.Nodes) > MaxGamePlies:
		return ErrGameTooLarge
	}
	if !p.opening {
		p.flushComments()
	}
	p.at, p.opening = p.add(p.at, m), false
	p.Nodes[p.at].Preface, p.comments = joinComments(p.comments...), nil
	p.annotate(signs[text[len(move):]])
	return nil
}

func (p *parser) annotate(nag uint8) {
	if node := &p.Nodes[p.at]; nag != 0 && p.at != Root && !p.opening && !slices.Contains(node.NAGs, nag) {
		node.NAGs = append(node.NAGs, nag)
	}
}

// resolve first looks for the move whose SAN is the text, which is quick and leaves no doubt. Any other
// spelling is read as a typed move is.
func (p *parser) resolve(text string) (chess.Move, error) {
	position, san := p.Nodes[p.at].Position, strings.TrimRight(text, "+#")
	if slices.Contains(nullMoves, san) && !position.InCheck() {
		return 0, nil
	}
	target, _ := chess.ParseSquare(san[max(len(san)-2, 0):])
	for _, m := range position.AppendMoves(p.moves[:0]) {
		if m.To() == target && strings.TrimRight(position.SAN(m), "+#") == san {
			return m, nil
		}
	}
	notation, err := chess.ParseMove(text)
	if err != nil {
		return 0, err
	}
	return chess.NewGame(position).Resolve(notation)
}
