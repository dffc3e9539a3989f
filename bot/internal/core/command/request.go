// Package command reads what a member asks for, has the club do it, and returns
// what to answer. It never sends anything and knows nothing of Discord's API, so
// messages, slash commands, buttons and the console all go the same way.
//
// The commands themselves belong to the features, which add them to a [Table].
package command

import (
	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/storage"
)

// Via is the way by which a request came.
type Via uint8

// The ways.
const (
	Prefix Via = iota
	Mention
	// Bare is a message without a prefix.
	Bare
	Interaction
	Console
)

// A Request is one command, with all that is known about who gave it and where.
// It has a Text, a Slash or a Button.
type Request struct {
	club.Moment // The Moment is that of the request's arrival.

	// ID lets a request be handled only once. It is zero at the console.
	ID  storage.MessageID
	Via Via
	// Missed is set for a message from the history. Its author may have taken a seat since the bot last looked.
	Missed bool

	// Text is what was typed after the prefix.
	Text string
	// Slash is the name of a slash command.
	Slash string
	// Args are the slash command's options.
	Args   Args
	Button view.ButtonID // It stands for the button or menu that was used.
	// Files are attached to the message or the slash command.
	Files []Attachment
	// RepliesTo is the message that a typed request replies to, or that a message command was used on.
	RepliesTo Quoted

	Member    Member
	Mentioned map[storage.UserID]User
	Access    view.Access
	// BotIn says what the bot can do in another channel, if that is one of this server's.
	BotIn func(storage.ChannelID) (access view.Access, known bool)

	pressed bool
	resumed bool    // It finishes a command after its SlowWork.
	known   reading // It is set if Recognise has had to read the request.
	// saysChess is set if its first word was "chess".
	saysChess bool
	// language is the server's, whose words for commands count too.
	language string
	// PressedIn is the channel of the button, if that is not the Place.
	PressedIn storage.ChannelID
	Proof     match.Proof
}

// Origin returns how an answer refers to the request.
func (r Request) Origin() club.Origin { return club.Origin{Request: r.ID, Typed: r.Typed()} }

// Typed reports whether the request is a chat message, which everybody in its channel can read.
func (r Request) Typed() bool { return r.Via <= Bare }

// A Member is the author of a request.
type Member struct {
	match.Player
	Admin, Manager bool // An Admin may end games here, and a Manager may change the settings.
	// Moderator is set for an admin by their roles, in the server as a whole.
	Moderator bool

	// These are asked of other channels.
	AdminOf func(storage.ChannelID) bool
	CanView func(channel storage.ChannelID, privateThreads bool) bool
}

// A User is someone whom a request mentions.
type User struct {
	match.Player
	Bot, Self bool // Bot is set for any bot, and Self for this one.
	Moderator bool
}

// Quoted is a message that a request refers to.
type Quoted struct {
	ID      storage.MessageID
	Content string
	Files   []Attachment
	// Buttons are set only for a message of the bot's. They tell what it is about.
	Buttons []view.ButtonID
	// IsBoard is set if it is a message of the bot's that shows a position.
	IsBoard bool
}

// An Attachment is a file at one of the chat's addresses.
type Attachment struct {
	Name, URL string
	Size      int
}
