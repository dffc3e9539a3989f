package view

import (
	"slices"
	"strings"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

// A Reply is an answer that is not yet worded or drawn.
type Reply struct {
	lines []text.Message
	// notes come after the board, if there is one.
	notes []text.Message

	refusal bool
	// private hides the reply from others, where the way of asking allows that.
	private bool
	// pings are the only members who are pinged, whoever is mentioned.
	pings []storage.UserID

	printer text.Printer
	edit    Edit
	board   *board
	diagram *diagram
	menus   *moveMenus
	buttons []Button
	files   []File
}

// A File is an attachment that is not yet drawn.
type File struct {
	Name string
	Alt  text.Message
	Draw func() []byte
}

// Drawn is a file's content that was made at once, as in a pool for slow work.
func Drawn(data []byte) func() []byte { return func() []byte { return data } }

// A Message is a Reply as it appears in a chat.
type Message struct {
	Text    string
	Menus   []Menu
	Buttons []WordedButton
	Files   []DrawnFile
}

// A WordedButton is a Button as it appears in a chat.
type WordedButton struct {
	ID, Label string
	Primary   bool
}

// A DrawnFile is a File as it appears in a chat.
type DrawnFile struct {
	Name, Alt string
	Data      []byte
}

// ShownGame returns the game on a reply's board, if it has one.
func (r *Reply) ShownGame() (s club.ShownGame, isBoard bool) {
	if r.board == nil {
		return s, false
	}
	return r.board.ShownGame, true
}

const boardFile = "board.png"

// ShowsBoard reports whether a message of the bot's, of which this is the text and the file, is a board.
func ShowsBoard(content, file string) bool {
	marks := []string{"\nabcdefgh\n```", "\nhgfedcba\n```", "\n" + wordsMark, "\n" + blindfoldMark}
	return file == boardFile || slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(content, mark) })
}

// Render words the reply and draws its picture.
func (r *Reply) Render() Message {
	b, d, files := r.board, r.diagram, r.files
	m := Message{Text: r.text(b != nil && b.letters || d != nil && d.letters)}
	if b != nil && b.picture {
		files = []File{{boardFile, altText(b.view, b.headline()), b.view.PNG}}
	} else if d != nil && d.picture {
		files = []File{{boardFile, altText(d.view, toMove(d.view.Position.Turn())), d.view.PNG}}
	}
	for _, t := range r.buttons {
		m.Buttons = append(m.Buttons, WordedButton{t.ID.String(), r.printer.Print(t.Label), t.Primary})
	}
	if r.menus != nil {
		m.Menus = r.menus.render(r.printer, len(r.buttons))
	}
	for _, f := range files {
		const longestAlt = 1024
		alt := []rune(r.printer.Print(f.Alt))
		m.Files = append(m.Files, DrawnFile{f.Name, string(alt[:min(len(alt), longestAlt)]), f.Draw()})
	}
	return m
}

// Text words the reply so that it can do without a picture.
func (r *Reply) Text() string { return r.text(true) }

func (r *Reply) text(withLetters bool) string {
	b := r.board
	if r.diagram != nil && withLetters {
		return r.print(r.lines, []text.Message{text.CodeBlock(r.diagram.view.Letters())}, r.notes)
	}
	if b == nil {
		return r.print(r.lines, r.notes)
	}
	letters := b.withoutDiagram()
	if withLetters && letters == nil {
		letters = append(letters, text.CodeBlock(b.view.Letters()))
	}
	return r.print(b.title, []text.Message{b.firstLine(text.Bold)}, r.lines, letters, b.facts(), r.notes)
}

// Terminal words the reply for the console. The plain style gives a board
// alone, and adds to it only when asked for the state or at the end.
func (r *Reply) Terminal(plain bool) Message {
	b := r.board
	switch {
	case b == nil:
		m := r.Render()
		m.Text = strings.NewReplacer("```\n", "", "\n```", "", "**", "").Replace(m.Text) + "\n"
		return m
	case b.withoutDiagram() != nil:
		return Message{Text: strings.ReplaceAll(r.text(false), "**", "") + "\n\n"}
	case !plain:
		worded := r.print(b.title, r.lines, []text.Message{text.Raw(b.view.Letters() + "\n")}, b.facts(),
			[]text.Message{b.firstLine(asIs)}, r.notes)
		return Message{Text: strings.ReplaceAll(worded, "**", "") + "\n\n"}
	case b.Ending != nil:
		return Message{Text: b.view.Plain() + "\n" + r.print([]text.Message{b.score(), b.state(asIs)}) + "\n"}
	case b.lead:
		return Message{Text: b.view.Plain() + "\n" + r.print([]text.Message{b.score(), b.leader()}) + "\n"}
	}
	return Message{Text: b.view.Plain() + "\n"}
}

func (r *Reply) print(lines ...[]text.Message) string {
	return r.printer.Print(text.Join("\n", slices.Concat(lines...)...))
}

// WithoutFiles words the reply for when Discord has refused its files. A board is given in letters, and
// anything else is said to be missing.
func (r *Reply) WithoutFiles() string {
	if len(r.files) == 0 {
		return r.Text()
	}
	return r.Text() + "\n" + r.printer.Print(text.M("fault.file_refused"))
}
