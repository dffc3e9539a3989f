package storage

import (
	"maps"
	"math"
	"slices"
	"time"
)

// Settings are a server's own. The zero value is the defaults.
type Settings struct {
	NoPicture bool   `json:"no_picture,omitzero"`
	Language  string `json:"language,omitzero"`
	Prefix    string `json:"prefix,omitzero"`
	// Defaults are options of the start command, as they were typed.
	Defaults string `json:"defaults,omitzero"`
}

// Settings returns a server's settings.
func (tx *Tx) Settings(s ServerID) (settings Settings) {
	tx.getRecord(serverBucket, serverKey(s).tag('s'), &settings)
	return settings
}

// PutSettings replaces a server's settings.
func (tx *Tx) PutSettings(s ServerID, settings Settings) {
	tx.putRecord(serverBucket, serverKey(s).tag('s'), settings)
}

// A Presence is the stopwatch behind a server's Uptime.
type Presence struct {
	// Uptime is the one at the time Since.
	Uptime Uptime `json:"uptime"`
	// Since is zero while the server is not being served.
	Since time.Time `json:"since,omitzero"`
	// Removed is when the bot was removed from it.
	Removed time.Time `json:"removed,omitzero"`
}

// Presence returns a server's presence.
func (tx *Tx) Presence(s ServerID) (p Presence) {
	tx.getRecord(serverBucket, serverKey(s).tag('p'), &p)
	return p
}

// PutPresence replaces a server's presence.
func (tx *Tx) PutPresence(s ServerID, p Presence) {
	tx.putRecord(serverBucket, serverKey(s).tag('p'), p)
}

// Servers returns every server of which anything is stored, in ascending order.
func (tx *Tx) Servers() []ServerID {
	found := map[ServerID]bool{}
	for _, b := range tx.dataBuckets() {
		if tx.bucket(b) == nil {
			continue
		}
		cursor := tx.bucket(b).Cursor()
		for k, _ := cursor.First(); k != nil; {
			s := ServerID(key(k).at(0))
			found[s] = true
			if s == math.MaxUint64 {
				break
			}
			k, _ = cursor.Seek(serverKey(s + 1))
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// PutAlive records that a shard was connected at a time.
func (tx *Tx) PutAlive(shard, count int, at time.Time) {
	tx.put(metaBucket, key{'a'}.number(uint64(count)).number(uint64(shard)), key{}.number(uint64(at.UnixNano())))
}

// LastAlive returns when a server's shard was last connected, under any shard count.
func (tx *Tx) LastAlive(s ServerID) time.Time {
	var last uint64
	for k, at := range tx.scan(metaBucket, key{'a'}) {
		if count, shard := int(k[1:].at(0)), int(k[1:].at(1)); s.Shard(count) == shard {
			last = max(last, at.at(0))
		}
	}
	return time.Unix(0, int64(last))
}

// Registered returns what PutRegistered stored.
func (tx *Tx) Registered() string { return string(tx.get(metaBucket, key("commands"))) }

// PutRegistered stores a digest of the slash commands that Discord has been given.
func (tx *Tx) PutRegistered(digest string) { tx.put(metaBucket, key("commands"), []byte(digest)) }
