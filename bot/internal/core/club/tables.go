package club

import (
	"slices"
	"time"

	"chessbot/bot/internal/schedule/task"
	"chessbot/storage"
)

// This file is the one answer to what is stored of a member. Forgetting them, the host's report of that
// and the privacy text all follow from the list of tables.

// A Topic is a kind of thing that is stored about members. The catalogues describe it under "stored".
type Topic string

// The topics.
const (
	AboutGames       Topic = "games"
	AboutRatings     Topic = "ratings"
	AboutPreferences Topic = "preferences"
	AboutPuzzles     Topic = "puzzles"
	AboutVotes       Topic = "votes"
	AboutEvents      Topic = "events"
	AboutStudies     Topic = "studies"
	AboutLimits      Topic = "limits"
)

// A Table is a set of records, with how to check them and how to take a member out of them.
type Table struct {
	name  string // The name is empty for records that package storage keeps and checks by itself.
	read  func(*storage.Tx, storage.ServerID)
	topic Topic // The topic is empty if the records name no member.

	// forget takes a member out at once.
	forget func(*Tx, storage.UserID)
	// expire is for limits on a member, which forgetting must not lift. It removes those that have ended,
	// and returns when the next of the others ends, or the zero time.
	expire func(*Tx, storage.UserID) time.Time
}

// Anonymous lists a table whose records name no member.
func Anonymous[T any](t storage.Table[T]) Table {
	return Table{name: t.Name, read: func(tx *storage.Tx, server storage.ServerID) {
		for range t.Scan(tx, server) { // Decoding is the check.
		}
	}}
}

// Personal lists a table whose records may name members.
func Personal[T any](t storage.Table[T], topic Topic, forget func(*Tx, storage.UserID)) Table {
	listed := Anonymous(t)
	listed.topic, listed.forget = topic, forget
	return listed
}

// ByMember lists a table whose keys begin with the member whom the record is about.
func ByMember[T any](t storage.Table[T], topic Topic) Table {
	return Personal(t, topic, func(tx *Tx, member storage.UserID) { t.Delete(tx.Tx, tx.Place.Server, uint64(member)) })
}

// NamedInKeys lists a small table that may have a member anywhere in a key.
func NamedInKeys[T any](t storage.Table[T], topic Topic) Table {
	return Personal(t, topic, func(tx *Tx, member storage.UserID) {
		for _, key := range keysNaming(tx, t, member) {
			t.Delete(tx.Tx, tx.Place.Server, key...)
		}
	})
}

// Limit lists a small table of limits that has members in its keys. A function tells when a record ends.
func Limit[T any](t storage.Table[T], ends func(T) time.Time) Table {
	listed := Personal(t, AboutLimits, nil)
	listed.expire = func(tx *Tx, member storage.UserID) (next time.Time) {
		for _, key := range keysNaming(tx, t, member) {
			if record, _ := t.Get(tx.Tx, tx.Place.Server, key...); ends(record).After(tx.Wall) {
				next = earlier(next, ends(record))
			} else {
				t.Delete(tx.Tx, tx.Place.Server, key...)
			}
		}
		return next
	}
	return listed
}

func keysNaming[T any](tx *Tx, t storage.Table[T], member storage.UserID) (keys [][]uint64) {
	for key := range t.Keys(tx.Tx, tx.Place.Server) {
		if slices.Contains(key, uint64(member)) {
			keys = append(keys, key)
		}
	}
	return keys
}

// earlier returns the earlier of two times, of which a zero one is none.
func earlier(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

var coreTables = []Table{
	Personal(task.Table, AboutGames, (*Tx).forgetInTasks),
	Personal(ownThreads, AboutGames, (*Tx).forgetOwnThreads),
	Personal(players, AboutRatings, func(tx *Tx, member storage.UserID) { tx.Ratings().forgetPlayer(member) }),
	Anonymous(numbers), // forgetPlayer cuts a number from its member.
	Anonymous(ledger),
	Anonymous(appearances),
	Anonymous(serverSettings),
	ByMember(preferences, AboutPreferences),
	{topic: AboutPreferences, forget: func(tx *Tx, member storage.UserID) { tx.DeleteMember(tx.Place.Server, member) }},
	Personal(polls, AboutVotes, func(tx *Tx, member storage.UserID) { tx.Polls().forgetInPolls(member) }),
	Personal(votes, AboutVotes, func(tx *Tx, member storage.UserID) { tx.Polls().withdrawVotes(member) }),
	Limit(ownGames, func(until time.Time) time.Time { return until }),
	Limit(pings, func(recent []time.Time) time.Time { return recent[len(recent)-1].Add(pingPeriod) }),
	{topic: AboutLimits, expire: (*Tx).expireDailyCap},
}

// Check reads every record of the core's tables and of some features'. One that cannot be read fails the transaction.
func Check(tx *storage.Tx, ofFeatures []Table) {
	for _, server := range tx.Servers() {
		for _, t := range slices.Concat(coreTables, ofFeatures) {
			if t.read != nil {
				t.read(tx, server)
			}
		}
	}
}

func (c *Club) allTables() []Table { return slices.Concat(coreTables, c.Tables) }

// TableNames returns the stored names of the core's tables and of some features'.
func TableNames(ofFeatures []Table) (names []string) {
	for _, t := range slices.Concat(coreTables, ofFeatures) {
		if t.name != "" {
			names = append(names, t.name)
		}
	}
	return names
}

// Topics returns what is stored about members, each topic once.
func (c *Club) Topics() (all []Topic) {
	for _, t := range c.allTables() {
		if t.topic != "" && !slices.Contains(all, t.topic) {
			all = append(all, t.topic)
		}
	}
	return all
}
