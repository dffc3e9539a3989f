// Package view is what the bot says: replies as data, and their wording and
// drawing. A Reply is put together inside a transaction, from a [Scene], and
// rendered after it, outside the writer's way. It changes nothing and sends nothing.
package view

import (
	"cmp"
	"slices"
	"strconv"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/engine/level"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

// Access says what the bot can do in a place. The zero value is all but making a thread.
type Access struct {
	// Parent is set if the place is a thread.
	Parent storage.ChannelID

	PrivateThread bool

	CannotSend, CannotAttach bool
	CanThread                bool
	// HoldsThreads is set if it is a text channel.
	HoldsThreads   bool
	NoMessages     bool // It is a forum or a category.
	Locked         bool // It is a thread in which only moderators can write.
	ThreadsAreMute bool // @everyone can view it, but not send in its threads
	// Missing holds the permissions that it lacks.
	Missing []text.Key
	// Obstacle is why it cannot send, if not for a permission.
	Obstacle text.Key
	// Address stands in for the prefix where the bot cannot read ordinary messages.
	Address string
	Console bool
}

// Defaults hold where a server has no setting of its own.
type Defaults struct {
	Prefix, Language string
	// Hooks are those of the features.
	Hooks []Hooks
}

// A Formatter words things for one place. Unlike a Scene, it outlives its transaction.
type Formatter struct {
	Access
	Printer text.Printer
}

// Formatter returns the one for a server's settings.
func (d Defaults) Formatter(settings storage.Settings, access Access) Formatter {
	return Formatter{access, text.Printer{Language: cmp.Or(settings.Language, d.Language),
		Prefix: cmp.Or(access.Address, settings.Prefix, d.Prefix)}}
}

// A Scene is a Formatter that can look the records up.
type Scene struct {
	Formatter
	Settings club.Settings
	Tx       *club.Tx
	// Asker is the member whose command is being answered, if one is.
	Asker storage.UserID
	hooks []Hooks
}

// Scene returns the scene in a transaction's place.
func (d Defaults) Scene(tx *club.Tx, access Access) Scene {
	settings := tx.ServerSettings()
	return Scene{Formatter: d.Formatter(settings.Settings, access), Settings: settings, Tx: tx, hooks: d.Hooks}
}

// Say returns a reply of some lines.
func (v Formatter) Say(lines ...text.Message) *Reply { return &Reply{lines: lines, printer: v.Printer} }

// Private is Say for what is of no interest to others.
func (v Formatter) Private(lines ...text.Message) *Reply {
	r := v.Say(lines...)
	r.private = true
	return r
}

// MissingPermissions names those that the bot lacks.
func (v Formatter) MissingPermissions() text.Message {
	var names []text.Message
	for _, key := range v.Missing {
		names = append(names, text.M(key))
	}
	return text.Join(", ", names...)
}

// Mention names a member in a way that their name's markup cannot break.
func (v Formatter) Mention(member storage.UserID) text.Message {
	switch {
	case member == 0:
		return text.M("player.forgotten")
	case v.Console:
		return text.M("player.you")
	}
	return text.Raw("<@" + strconv.FormatUint(uint64(member), 10) + ">")
}

// Occupant mentions whoever has a seat.
func (v Formatter) Occupant(seat storage.Seat) text.Message {
	switch seat.State {
	case storage.Vacant:
		return text.M("player.vacant")
	case storage.Crowd:
		return text.M("player.crowd")
	case storage.Computer:
		if level.Level(seat.Level).IsRating() {
			return text.M("player.rated_computer", "Rating", seat.Level)
		}
		return text.M("player.computer", "Level", seat.Level)
	}
	return v.Mention(seat.Member)
}

// Name is Occupant for lists. An app shows a mention that does not ping as an
// unknown user, unless it happens to have that member cached.
func (v Formatter) Name(seat storage.Seat) text.Message {
	if seat.Name == "" || v.Console {
		return v.Occupant(seat)
	}
	return text.Raw(text.Plain(seat.Name))
}

// ShortName is named for crowded lists, which must fit a message though escaping doubles a name.
func (v Formatter) ShortName(seat storage.Seat) text.Message {
	if seat.Name == "" || v.Console {
		return v.Occupant(seat)
	}
	return text.Raw(text.Clipped(seat.Name, 28))
}

// NameOf gives the name under which the server's records know a member.
func (s Scene) NameOf(member storage.UserID) text.Message {
	return s.Name(storage.Seat{State: storage.Taken, Member: member, Name: s.Tx.NameOf(member)})
}

// Ping adds the member of a seat, unless they have switched pings off.
func (s Scene) Ping(r *Reply, seat storage.Seat) {
	if seat.Member != 0 && !slices.Contains(r.pings, seat.Member) && !s.Tx.Member(s.Tx.Place.Server, seat.Member).NoPings {
		r.pings = append(r.pings, seat.Member)
	}
}

// IfReadable chooses between advice that needs the bot to read ordinary messages, and advice that does not.
func (v Formatter) IfReadable(usual, withoutContent text.Key) text.Message {
	if v.Address != "" {
		return text.M(withoutContent)
	}
	return text.M(usual)
}

// MuteInThreads reports whether the bot, or @everyone, may not write in the threads of the place or of its parent.
func (a Access) MuteInThreads() bool {
	return a.ThreadsAreMute || slices.Contains(a.Missing, "permission.view") || slices.Contains(a.Missing, "permission.send_in_threads")
}
