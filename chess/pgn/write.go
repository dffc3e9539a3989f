package pgn

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"chessbot/chess"
)

// roster holds the seven tags that every exported game begins with, and their values where they are unknown.
var roster = []Tag{{"Event", "?"}, {"Site", "?"}, {"Date", "????.??.??"}, {"Round", "?"}, {"White", "?"}, {"Black", "?"}, {"Result", "*"}}

// String writes the game in the standard's export form. The tags for its result, its rules and its start
// position are those of the game itself, whatever its Tags say.
func (g *Game) String() string {
	w := writer{column: lineLength}
	for _, tag := range g.exportedTags() {
		fmt.Fprintf(&w.Builder, "[%s \"%s\"]\n", tag.Name, escaped(tag.Value))
	}
	w.comment(g.Nodes[Root].Comment)
	w.line(g, Root, true)
	w.word(string(g.Result))
	return w.String() + "\n"
}

func (g *Game) exportedTags() (tags []Tag) {
	for _, tag := range roster {
		if slices.ContainsFunc(g.Tags, func(own Tag) bool { return strings.EqualFold(own.Name, tag.Name) }) {
			tag.Value = g.Tag(tag.Name)
		}
		tags = append(tags, tag)
	}
	tags[len(roster)-1].Value = string(g.Result)
	start := g.Start()
	traits := start.Rules().Traits()
	needsFEN := traits.Shuffled || start != start.Rules().Start(chess.UsualStart) || g.Tag("FEN") != ""
	for _, own := range g.Tags {
		same := func(t Tag) bool { return strings.EqualFold(t.Name, own.Name) }
		derived := same(Tag{Name: "Variant"}) || same(Tag{Name: "FEN"}) || needsFEN && same(Tag{Name: "SetUp"})
		if !slices.ContainsFunc(roster, same) && !derived {
			tags = append(tags, own)
		}
	}
	if traits.Variants[0] != "" {
		tags = append(tags, Tag{"Variant", traits.Variants[0]})
	}
	if needsFEN {
		tags = append(tags, Tag{"SetUp", "1"}, Tag{"FEN", start.FEN()})
	}
	return tags
}

var escaping = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "“", `\"`, "”", `\"`)

func escaped(value string) string {
	return escaping.Replace(strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return -1
	}, value))
}

const lineLength = 79

// A writer fills lines with words.
type writer struct {
	strings.Builder
	column int
	// prefix is stuck to the next word.
	prefix string
}

func (w *writer) word(text string) {
	text, w.prefix = w.prefix+text, ""
	separator, length := " ", utf8.RuneCountInString(text)
	if w.column += 1 + length; w.column > lineLength {
		separator, w.column = "\n", length
	}
	w.WriteString(separator + text)
}

func (w *writer) comment(text string) {
	if text != "" {
		for word := range strings.FieldsSeq("{" + text + "}") {
			w.word(word)
		}
	}
}

// line writes all that follows a node. Black's move gets its number only where the flow is interrupted.
func (w *writer) line(g *Game, from NodeID, interrupted bool) {
	for id := range g.Line(from) {
		siblings := g.Nodes[g.Nodes[id].Parent].Children
		w.move(g, id, interrupted)
		for _, variation := range siblings[1:] {
			w.prefix = "("
			w.comment(g.Nodes[variation].Preface)
			w.move(g, variation, true)
			w.line(g, variation, g.Nodes[variation].Comment != "")
			w.closeVariation()
		}
		interrupted = len(siblings) > 1 || g.Nodes[id].Comment != ""
	}
}

func (w *writer) closeVariation() {
	if w.column >= lineLength {
		w.word(")")
		return
	}
	w.column++
	w.WriteString(")")
}

func (w *writer) move(g *Game, id NodeID, interrupted bool) {
	node := g.Nodes[id]
	if before := g.Nodes[node.Parent].Position; interrupted || before.Turn() == chess.White {
		w.word(before.Numbered(node.Move))
	} else {
		w.word(before.SAN(node.Move))
	}
	for _, nag := range node.NAGs {
		w.word("$" + strconv.Itoa(int(nag)))
	}
	w.comment(node.Comment)
}
