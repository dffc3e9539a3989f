package storage

import (
	"bytes"
	"errors"
	"iter"
)

// What the history index says of a member in a game.
var (
	played = []byte{1}
	named  = []byte{0} // This marks a member who was only challenged to the game, or ended it.
)

// Game returns the game that is running in a place, or nil.
func (tx *Tx) Game(p Place) *Game {
	k := placeKey(p).tag('g')
	record := tx.get(channelBucket, k)
	if known, ok := recall[runningGame](tx.recent, p, record); ok {
		return known.Game
	}
	return tx.decodeGame(channelBucket, k, record)
}

// LastGame returns the game that finished last in a place, or nil.
func (tx *Tx) LastGame(p Place) *Game {
	return tx.FinishedGame(p.Server, GameID(tx.get(channelBucket, placeKey(p).tag('l')).at(0)))
}

// FinishedGame returns a game from a server's archive, or nil.
func (tx *Tx) FinishedGame(s ServerID, id GameID) *Game {
	k := gameKey(s, id)
	return tx.decodeGame(archiveBucket, k, tx.get(archiveBucket, k))
}

func (tx *Tx) decodeGame(b bucket, k key, record []byte) *Game {
	g := new(Game)
	if record == nil || !tx.decode(b, k, record, g) {
		return nil
	}
	if g.Play == nil {
		tx.fail(errors.New("a stored game has no moves field"))
		return nil
	}
	return g
}

// PutGame stores a game as its place's, and gives it an ID if it has none. One
// that has an Ending moves to the archive and frees the place, unless it is in
// the archive already.
func (tx *Tx) PutGame(g *Game) {
	server := g.Place.Server
	if g.ID == 0 {
		g.ID = GameID(tx.get(serverBucket, serverKey(server).tag('n')).at(0) + 1)
		tx.put(serverBucket, serverKey(server).tag('n'), key{}.number(uint64(g.ID)))
	}
	if g.Ending == nil {
		record := tx.putRecord(channelBucket, placeKey(g.Place).tag('g'), g)
		if record != nil && g.Play != nil {
			tx.recent.keep(g.Place, record, runningGame{g}.Clone())
		}
		tx.put(runningBucket, placeKey(g.Place), seatsEntry(g))
		return
	}
	if old := tx.FinishedGame(server, g.ID); old != nil {
		for member := range historyEntries(old) {
			tx.put(historyBucket, memberKey(server, member).number(uint64(g.ID)), nil)
		}
	} else {
		tx.Vacate(g.Place)
		tx.put(channelBucket, placeKey(g.Place).tag('l'), key{}.number(uint64(g.ID)))
	}
	tx.putRecord(archiveBucket, gameKey(server, g.ID), g)
	for member, entry := range historyEntries(g) {
		tx.put(historyBucket, memberKey(server, member).number(uint64(g.ID)), entry)
	}
}

func seatsEntry(g *Game) key {
	return key{}.number(uint64(g.Seats[0].Member)).number(uint64(g.Seats[1].Member))
}

// historyEntries covers everyone whom a finished game names, so that Forget finds it.
func historyEntries(g *Game) map[UserID][]byte {
	entries := map[UserID][]byte{g.Ending.By: named, g.Seats[0].Member: named, g.Seats[1].Member: named}
	for _, seat := range g.Seats {
		if seat.State == Taken {
			entries[seat.Member] = played
		}
	}
	delete(entries, 0)
	return entries
}

// RunningGames yields a server's running games: those in which a member sits or
// is invited, or all of them for member 0. Do not put a game meanwhile.
func (tx *Tx) RunningGames(s ServerID, member UserID) iter.Seq[*Game] {
	return func(yield func(*Game) bool) {
		for k, seats := range tx.scan(runningBucket, serverKey(s)) {
			if member != 0 && UserID(seats.at(0)) != member && UserID(seats.at(1)) != member {
				continue
			}
			if g := tx.Game(k.place()); g != nil && !yield(g) {
				return
			}
		}
	}
}

// History yields the ids of the finished games that a member played, newest first.
func (tx *Tx) History(s ServerID, member UserID) iter.Seq[GameID] {
	return func(yield func(GameID) bool) {
		for k, entry := range tx.scanBack(historyBucket, memberKey(s, member)) {
			if bytes.Equal(entry, played) && !yield(GameID(k.at(2))) {
				return
			}
		}
	}
}

// FinishedGames yields a server's archive, from the highest id down.
func (tx *Tx) FinishedGames(s ServerID) iter.Seq[*Game] {
	return func(yield func(*Game) bool) {
		for k, record := range tx.scanBack(archiveBucket, serverKey(s)) {
			if g := tx.decodeGame(archiveBucket, k, record); g == nil || !yield(g) {
				return
			}
		}
	}
}

// Vacate takes a place's running game out of it. The caller must store the game elsewhere.
func (tx *Tx) Vacate(p Place) {
	tx.put(channelBucket, placeKey(p).tag('g'), nil)
	tx.put(runningBucket, placeKey(p), nil)
}
