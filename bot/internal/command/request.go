// Package command turns a Request into a change of the store and a Reply. It
// never sends anything and knows nothing of Discord's API, so messages, slash
// commands, buttons and the console all go the same way.
//
// A command is a row in table.go, a handler, its messages in the catalogues and
// a transcript in bot/testdata.
package command

import (
	"time"

	"chessbot/bot/internal/match"
	"chessbot/storage"
)

// Via is the way by which a request came.
type Via uint8

// The ways. Only Unasked has no member behind it.
const (
	Unasked Via = iota
	Prefix
	Mention
	Interaction
	Console
)

// A Request is one command, with all that is known about who gave it and where.
type Request struct {
	ID      storage.MessageID // handled only once; zero if there is none
	Claimed bool              // it has been handled up to its Thread, and now goes on
	Via     Via
	Text    string // without the prefix
	Button  string // the id of the button that was pressed, in place of Text
	Missed  bool   // typed while the bot was away: it counts only if it is a legal move

	Place     storage.Place
	Parent    storage.ChannelID // of a thread
	OwnThread bool              // the thread was made for this request

	Member    Member
	Mentioned map[storage.UserID]User
	Bot       Bot

	At     time.Time // of arrival
	Uptime storage.Uptime
}

// A Member is the author of a request.
type Member struct {
	match.Player
	Admin, Manager bool // may end games; may change settings
	CanView        func(channel, parent storage.ChannelID) bool
}

// A User is someone whom a request mentions.
type User struct {
	Name      string
	Bot, Self bool // any bot; this one
}

// Bot says what the bot can do for a request. The zero value is all but making a thread.
type Bot struct {
	CannotSend, CannotAttach bool
	CanThread                bool
	Missing                  []string // catalogue keys of the permissions that it lacks
	Busy                     bool     // it has no room for another review or animation
	// Address stands in for the prefix where the bot cannot read ordinary messages.
	Address string
}

// ConsolePlace is where the console plays. Discord has no such channel.
var ConsolePlace = storage.Place{Server: storage.DirectServer(1)}
