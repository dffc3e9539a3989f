package view

import (
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

// AddLines adds lines above the board, if there is one.
func (r *Reply) AddLines(lines ...text.Message) { r.lines = append(r.lines, lines...) }

// ExtendLine adds to the last of the lines, with a separator before each part.
func (r *Reply) ExtendLine(separator string, parts ...text.Message) {
	last := &r.lines[len(r.lines)-1]
	*last = text.Join(separator, append([]text.Message{*last}, parts...)...)
}

// AddNotes adds lines below the board, if there is one.
func (r *Reply) AddNotes(notes ...text.Message) { r.notes = append(r.notes, notes...) }

// Attach adds files.
func (r *Reply) Attach(files ...File) { r.files = append(r.files, files...) }

// MakePrivate has only the asker see the reply, where their way of asking allows that.
func (r *Reply) MakePrivate() { r.private = true }

// IsPrivate reports whether the reply is of no interest to others.
func (r *Reply) IsPrivate() bool { return r.private }

// IsRefusal reports whether the reply says no.
func (r *Reply) IsRefusal() bool { return r.refusal }

// Pinged returns whom the reply pings. It pings nobody else, whoever it mentions.
func (r *Reply) Pinged() []storage.UserID { return r.pings }

// HideChecks takes the signs of check and mate off the menus' moves.
func (r *Reply) HideChecks() { r.menus.unmarked = true }

// AddButtons puts buttons under the reply.
func (r *Reply) AddButtons(buttons ...Button) { r.buttons = append(r.buttons, buttons...) }

// NewFile returns an attachment whose content is made already, as it is in a pool for slow work.
func NewFile(name string, alt text.Message, data []byte) File { return File{name, alt, Drawn(data)} }

// An Edit says that a reply takes the place of a message of the bot's.
type Edit struct {
	// Message is zero for the one whose button was pressed.
	Message storage.MessageID
	// Series is the same for the edits of one message, which are sent in order.
	Series uint64
}

// Replace makes the reply an edit.
func (r *Reply) Replace(edit Edit) { r.edit = edit }

// Edit returns what Replace was given, or the zero Edit.
func (r *Reply) Edit() Edit { return r.edit }
