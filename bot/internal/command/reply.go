package command

import (
	"slices"
	"strconv"
	"strings"

	"chessbot/bot/internal/text"
	"chessbot/storage"
)

// A Reply is an answer that is not yet worded or drawn. Both happen after the
// commit, outside the writer's way.
type Reply struct {
	Refusal bool
	Private bool             // of no interest to others, where the way of asking allows that
	Pings   []storage.UserID // nobody else is pinged, whoever is mentioned

	printer text.Printer
	lines   []text.Message
	board   *board
	notes   []text.Message // after the board
	buttons []ticket
	file    *file
}

type file struct {
	name string
	alt  text.Message
	data []byte
}

// A Message is a Reply as it appears in a chat.
type Message struct {
	Text    string
	Buttons []Button
	File    *File
}

// A Button comes back as Request.Button when it is pressed.
type Button struct {
	ID, Label string
	Primary   bool
}

// A File is an attachment.
type File struct {
	Name, Alt string
	Data      []byte
}

func (c *call) say(lines ...text.Message) *Reply {
	return &Reply{printer: c.printer(c.settings, c.Bot), lines: lines}
}

func (c *call) whisper(lines ...text.Message) *Reply {
	r := c.say(lines...)
	r.Private = true
	return r
}

func (c *call) refusal(why text.Message) *Reply {
	r := c.whisper(text.Join(" ", text.Raw("⚠"), why))
	r.Refusal = true
	return r
}

// ping adds the member of a seat, unless they have switched pings off.
func (c *call) ping(r *Reply, seat storage.Seat) {
	if seat.Member != 0 && !slices.Contains(r.Pings, seat.Member) && !c.tx.Member(c.Place.Server, seat.Member).NoPings {
		r.Pings = append(r.Pings, seat.Member)
	}
}

// Render words the reply and draws its picture.
func (r *Reply) Render() Message {
	lines, f := slices.Clone(r.lines), r.file
	if b := r.board; b != nil {
		lines = append(append(lines, codeBlock(b.view.Letters())), b.facts(bold)...)
		if b.picture {
			f = &file{"board.png", b.altText(), b.view.PNG()}
		}
	}
	m := Message{Text: r.print(append(lines, r.notes...))}
	for _, t := range r.buttons {
		m.Buttons = append(m.Buttons, Button{t.String(), r.printer.Print(t.label()), !t.declines})
	}
	if f != nil {
		const longestAlt = 1024
		alt := []rune(r.printer.Print(f.alt))
		m.File = &File{f.name, string(alt[:min(len(alt), longestAlt)]), f.data}
	}
	return m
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
		lines := slices.Concat(r.lines, []text.Message{text.Raw(b.view.Letters() + "\n")}, b.facts(asIs), r.notes)
		return Message{Text: strings.ReplaceAll(r.print(lines), "**", "") + "\n\n"}
	case b.Ending != nil:
		return Message{Text: b.view.Plain() + "\n" + r.print([]text.Message{b.score(), b.state(asIs)}) + "\n"}
	case b.lead:
		return Message{Text: b.view.Plain() + "\n" + r.print([]text.Message{b.score(), b.leader()}) + "\n"}
	}
	return Message{Text: b.view.Plain() + "\n"}
}

func (r *Reply) print(lines []text.Message) string { return r.printer.Print(text.Join("\n", lines...)) }

func asIs(m text.Message) text.Message { return m }
func bold(m text.Message) text.Message { return text.Join[any]("", "**", m, "**") }

func codeBlock(s string) text.Message { return text.Raw("```\n" + s + "\n```") }

// inline sets facts side by side.
func inline(parts ...text.Message) text.Message { return text.Join(" · ", parts...) }

// codeList sets words as code, separated by commas.
func codeList(words []string) string { return "`" + strings.Join(words, "`, `") + "`" }

// mention names a member in a way that their name's markup cannot break.
func (r Request) mention(member storage.UserID) text.Message {
	switch {
	case member == 0:
		return text.M("player.forgotten")
	case r.Place == ConsolePlace:
		return text.M("player.you")
	}
	return text.Raw("<@" + strconv.FormatUint(uint64(member), 10) + ">")
}

func (r Request) occupant(seat storage.Seat) text.Message {
	switch seat.State {
	case storage.Vacant:
		return text.M("player.vacant")
	case storage.Computer:
		return text.M("player.computer", "Level", seat.Level)
	}
	return r.mention(seat.Member)
}

func channelLink(channel storage.ChannelID) string {
	return "<#" + strconv.FormatUint(uint64(channel), 10) + ">"
}
