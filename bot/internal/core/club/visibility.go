package club

import (
	"chessbot/bot/internal/core/match"
	"chessbot/storage"
)

// A Venue is where a game or an event takes place.
type Venue struct {
	Channel storage.ChannelID
	Parent  storage.ChannelID // The parent is set if the channel is a thread.
	Private bool              // The channel is a private thread.
}

// VenueOf returns where a game is played.
func VenueOf(m match.Match) Venue { return Venue{m.Place.Channel, m.Parent, m.Memo.PrivateThread} }

// Channels tells the club what it must know of a chat's channels. It answers from memory, so a
// transaction may ask.
type Channels interface {
	// Covers reports whether everybody who can view a place can view a venue of the same server too.
	Covers(source Venue, readers storage.Place) bool
	// CanPost reports whether the bot can post in a venue.
	CanPost(storage.ServerID, Venue) bool
}

// ReadersMaySee is the one rule on who sees what: a message that is posted here may show what happens
// in a venue only if all who can read this channel may see that.
func (tx *Tx) ReadersMaySee(v Venue) bool {
	return v.Channel == tx.Place.Channel || tx.club.Channels.Covers(v, tx.Place)
}
