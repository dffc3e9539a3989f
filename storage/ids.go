package storage

import "time"

type (
	// A ServerID is a Discord server's id, or comes from [DirectServer].
	ServerID uint64
	// A ChannelID is the id of a Discord channel, thread or DM.
	ChannelID uint64
	// A UserID is a Discord user's id.
	UserID uint64
	// A MessageID is the id of a Discord message or interaction. Later ones are higher.
	MessageID uint64
	// A GameID counts a server's games from 1.
	GameID uint64
)

// Discord's ids leave the top bit unused.
const directBit = 1 << 63

// DirectServer returns the server that a DM counts as. Each DM is one of its
// own, so that its games and settings stay private.
func DirectServer(dm ChannelID) ServerID { return ServerID(dm | directBit) }

// Direct reports whether the server stands for a DM.
func (s ServerID) Direct() bool { return s&directBit != 0 }

// Shard returns the shard on which Discord delivers the server's events.
func (s ServerID) Shard(count int) int {
	if s.Direct() {
		return 0
	}
	return int(uint64(s) >> 22 % uint64(count))
}

// A Place is where one game at a time is played.
type Place struct {
	Server  ServerID  `json:"server"`
	Channel ChannelID `json:"channel"`
}

// An Uptime is a moment, given as how long the bot had served a server by then.
// Games keep their times in it, so downtime is charged to nobody.
type Uptime time.Duration

// Add returns the moment d later.
func (u Uptime) Add(d time.Duration) Uptime { return u + Uptime(d) }

// Since returns the time from an earlier moment. It is never negative, although
// a crash can set the uptime back by a second.
func (u Uptime) Since(earlier Uptime) time.Duration { return time.Duration(max(u-earlier, 0)) }
