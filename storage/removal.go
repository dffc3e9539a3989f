package storage

import (
	"hash/crc32"
	"math"
	"time"
)

func anonymise(g *Game, u UserID) {
	for side, seat := range g.Seats {
		if seat.Member == u {
			g.Seats[side], g.Ending.Ratings[side] = Seat{State: Forgotten}, RatingChange{}
		}
	}
	if g.Ending.By == u {
		g.Ending.By = 0
	}
}

// DeleteServer removes all that is stored of a server.
func (tx *Tx) DeleteServer(s ServerID) {
	for _, b := range tx.dataBuckets() {
		tx.deleteSome(b, serverKey(s), math.MaxInt)
	}
}

// DeleteSome is a part of DeleteServer that removes at most so many records, for a
// commit that must be short. It leaves the file sound, and reports whether all is
// done. The server's Presence goes last.
func (tx *Tx) DeleteSome(s ServerID, records int) (done bool) {
	remove := func(b bucket, withIndex func(key)) {
		for _, k := range tx.keys(b, serverKey(s), records) {
			// The index entries of a record that cannot be read go with their bucket.
			_ = tx.Try(func(*Tx) error { withIndex(k); return nil })
			tx.put(b, k, nil)
			records--
		}
	}
	remove(runningBucket, func(k key) { tx.put(channelBucket, placeKey(k.place()).tag('g'), nil) })
	remove(memberBucket, func(k key) { tx.unrank(s, UserID(k.at(1))) })
	remove(archiveBucket, func(k key) {
		if g := tx.decodeGame(archiveBucket, k, tx.get(archiveBucket, k)); g != nil {
			for member := range historyEntries(g) {
				tx.put(historyBucket, memberKey(s, member).number(uint64(g.ID)), nil)
			}
		}
	})
	for _, b := range tx.dataBuckets() {
		if b == serverBucket && records > 0 {
			tx.deleteSome(b, serverKey(s), math.MaxInt)
			return true
		}
		records -= tx.deleteSome(b, serverKey(s), records)
	}
	return false
}

// RunningPlaces returns where a server's games are running. It reads none of them.
func (tx *Tx) RunningPlaces(s ServerID) (places []Place) {
	for k := range tx.scan(runningBucket, serverKey(s)) {
		places = append(places, k.place())
	}
	return places
}

// SetAside frees a place whose running game cannot be read. The game's bytes
// stay in the file until one of its players is forgotten.
func (tx *Tx) SetAside(p Place) {
	stored, seats := tx.get(channelBucket, placeKey(p).tag('g')), tx.get(runningBucket, placeKey(p))
	tx.put(asideBucket, serverKey(p.Server).number(seats.at(0)).number(seats.at(1)).number(uint64(crc32.ChecksumIEEE(stored))), stored)
	tx.Vacate(p)
}

// Anonymise takes a member's id and name out of at most so many of their finished games, so that the
// commit stays short, and reports whether none is left. It shows each game to a function first.
func (tx *Tx) Anonymise(s ServerID, u UserID, games int, before func(*Game)) (done bool) {
	entries := tx.keys(historyBucket, memberKey(s, u), games)
	for _, k := range entries {
		tx.put(historyBucket, k, nil)
		if g := tx.FinishedGame(s, GameID(k.at(2))); g != nil {
			before(g)
			anonymise(g, u)
			tx.putRecord(archiveBucket, gameKey(s, g.ID), g)
		}
	}
	tx.deleteWhere(asideBucket, s, namesMember(u))
	return len(entries) < games
}

// namesMember matches the keys that begin with a server and two members, if one of them is this one.
func namesMember(u UserID) func(key) bool {
	return func(k key) bool { return UserID(k.at(1)) == u || UserID(k.at(2)) == u }
}

// DeleteMember removes a member's record, and so their ratings.
func (tx *Tx) DeleteMember(s ServerID, u UserID) {
	tx.unrank(s, u)
	tx.put(memberBucket, memberKey(s, u), nil)
}

// ExpireRatedGames removes a member's counts of rated games but for a day's, and reports whether any is left.
func (tx *Tx) ExpireRatedGames(s ServerID, u UserID, day time.Time) (left bool) {
	tx.deleteWhere(pairingBucket, s, func(k key) bool {
		if !namesMember(u)(k) {
			return false
		}
		current := tx.RatedGames(s, UserID(k.at(1)), UserID(k.at(2)), day) > 0
		left = left || current
		return !current
	})
	return left
}
