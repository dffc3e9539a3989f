package storage

import "encoding/binary"

// formatVersion rises with any change that an older release could not read.
// testdata holds a sample file of each version.
const formatVersion = 3

// A bucket is named here with its keys and values. Numbers in keys are 64 bits,
// big-endian, and records are JSON.
type bucket string

const (
	// "format": number; "commands": text; "erasure": Unix nanoseconds;
	// 'a' shard count, shard id: Unix nanoseconds.
	metaBucket bucket = "meta"
	// server, then 's': Settings; 'p': Presence; 'n': the last GameID.
	serverBucket bucket = "servers"
	// server, channel, then 'c': claims; 'g': the running Game; 'l': the last
	// finished GameID. They are neighbours, so that a move writes one page.
	channelBucket bucket = "channels"
	// server, channel: Unanswered. Only format 1 wrote them.
	unansweredBucket bucket = "unanswered"
	// server, channel: both seats' members. An index of running games.
	runningBucket bucket = "running"
	// server, game: a finished Game.
	archiveBucket bucket = "archive"
	// server, member, game: played or named. An index of the archive.
	historyBucket bucket = "history"
	// server, member: Member.
	memberBucket bucket = "members"
	// server, rules, provisional, inverted rating, member: 1. An index of members.
	rankingBucket bucket = "ranking"
	// server, lower member, higher member: day, count.
	pairingBucket bucket = "pairings"
	// server, both seats' members, a checksum: the bytes of a running game that could not be read.
	asideBucket bucket = "aside"
	// With a Table's name. server, numbers: its record.
	tablePrefix bucket = "table "
)

// serverBuckets are in every file, and their keys begin with a server. They are
// in the order for deleting: an index before what it points at, and the server's own last.
var serverBuckets = [...]bucket{
	unansweredBucket, pairingBucket, runningBucket, channelBucket, historyBucket,
	archiveBucket, rankingBucket, memberBucket, serverBucket,
}

// A key is also the form of values that are only numbers.
type key []byte

func (k key) number(n uint64) key { return binary.BigEndian.AppendUint64(k, n) }
func (k key) tag(letter byte) key { return append(k, letter) }

// at returns the nth number, or zero past the end.
func (k key) at(n int) uint64 {
	if len(k) < 8*(n+1) {
		return 0
	}
	return binary.BigEndian.Uint64(k[8*n:])
}

func (k key) place() Place { return Place{ServerID(k.at(0)), ChannelID(k.at(1))} }

func serverKey(s ServerID) key           { return make(key, 0, 40).number(uint64(s)) }
func placeKey(p Place) key               { return serverKey(p.Server).number(uint64(p.Channel)) }
func memberKey(s ServerID, u UserID) key { return serverKey(s).number(uint64(u)) }
func gameKey(s ServerID, id GameID) key  { return serverKey(s).number(uint64(id)) }

var formatKey = key("format")
