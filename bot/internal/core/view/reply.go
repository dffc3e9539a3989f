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
	Lines []text.Message
	Notes []text.Message // after the board, if there is one

	Refusal bool
	Private bool             // of no interest to others, where the way of asking allows that
	Pings   []storage.UserID // nobody else is pinged, whoever is mentioned

	printer text.Printer
	board   *board
	diagram *diagram
	menus   *moveMenus
	buttons []ButtonID
	files   []file
}

type file struct {
	name string
	alt  text.Message
	draw func() []byte
}

// drawn is a file's content that was made at once, as in a pool for slow work.
func drawn(data []byte) func() []byte { return func() []byte { return data } }

// A Message is a Reply as it appears in a chat.
type Message struct {
	Text    string
	Menus   []Menu
	Buttons []Button
	Files   []File
}

// A Button has a ButtonID for its ID.
type Button struct {
	ID, Label string
	Primary   bool
}

// A File is an attachment.
type File struct {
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
	return file == boardFile || strings.Contains(content, "\nabcdefgh\n```") || strings.Contains(content, "\nhgfedcba\n```")
}

// Render words the reply and draws its picture.
func (r *Reply) Render() Message {
	b, d, files := r.board, r.diagram, r.files
	m := Message{Text: r.text(b != nil && b.letters || d != nil && d.letters)}
	if b != nil && b.picture {
		files = []file{{boardFile, altText(b.view, b.headline()), b.view.PNG}}
	} else if d != nil && d.picture {
		files = []file{{boardFile, altText(d.view, toMove(d.view.Position.Turn())), d.view.PNG}}
	}
	for _, t := range r.buttons {
		m.Buttons = append(m.Buttons, Button{t.String(), r.printer.Print(t.label()), t.primary()})
	}
	if r.menus != nil {
		m.Menus = r.menus.render(r.printer)
	}
	for _, f := range files {
		const longestAlt = 1024
		alt := []rune(r.printer.Print(f.alt))
		m.Files = append(m.Files, File{f.name, string(alt[:min(len(alt), longestAlt)]), f.draw()})
	}
	return m
}

// Text words the reply so that it can do without a picture.
func (r *Reply) Text() string { return r.text(true) }

func (r *Reply) text(withLetters bool) string {
	b := r.board
	if r.diagram != nil && withLetters {
		return r.print(r.Lines, []text.Message{text.CodeBlock(r.diagram.view.Letters())}, r.Notes)
	}
	if b == nil {
		return r.print(r.Lines, r.Notes)
	}
	var letters []text.Message
	if withLetters {
		letters = append(letters, text.CodeBlock(b.view.Letters()))
	}
	return r.print(b.title, []text.Message{b.firstLine(text.Bold)}, r.Lines, letters, b.facts(), r.Notes)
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
	case !plain:
		worded := r.print(b.title, r.Lines, []text.Message{text.Raw(b.view.Letters() + "\n")}, b.facts(), []text.Message{b.firstLine(asIs)}, r.Notes)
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
