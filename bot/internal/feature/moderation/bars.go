package moderation

import (
	"iter"
	"maps"
	"time"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

// checkBar returns why a member may start, join and vote in nothing, or nil.
func checkBar(tx *club.Tx, member storage.UserID) error {
	if until, _ := bars.Get(tx.Tx, tx.Place.Server, uint64(member)); until.After(tx.Wall) {
		return text.Refuse("order.you_are_barred", "N", uint64(until.Unix()))
	}
	return nil
}

// addBar keeps a member from playing for a while, and returns until when.
func addBar(tx *club.Tx, member, by storage.UserID, length time.Duration) time.Time {
	for key, until := range maps.Collect(allBars(tx)) {
		if !until.After(tx.Wall) {
			bars.Delete(tx.Tx, tx.Place.Server, uint64(key))
		}
	}
	until := tx.Wall.Add(length).UTC()
	bars.Put(tx.Tx, until, tx.Place.Server, uint64(member))
	tx.RemoveMember(member, by)
	scheduleEntry(tx, entry{Kind: barEntry, Barred: member, Until: until}, by)
	return until
}

// liftBar lifts a bar.
func liftBar(tx *club.Tx, member, by storage.UserID) error {
	if checkBar(tx, member) == nil {
		return text.Refuse("order.not_barred")
	}
	bars.Delete(tx.Tx, tx.Place.Server, uint64(member))
	scheduleEntry(tx, entry{Kind: unbarEntry, Barred: member}, by)
	return nil
}

func allBars(tx *club.Tx) iter.Seq2[storage.UserID, time.Time] {
	return func(yield func(storage.UserID, time.Time) bool) {
		for key, until := range bars.Scan(tx.Tx, tx.Place.Server) {
			if !yield(storage.UserID(key[0]), until) {
				return
			}
		}
	}
}

// barsInForce returns those in force.
func barsInForce(tx *club.Tx) map[storage.UserID]time.Time {
	all := maps.Collect(allBars(tx))
	maps.DeleteFunc(all, func(_ storage.UserID, until time.Time) bool { return !until.After(tx.Wall) })
	return all
}

// bars holds, by member, until when they are barred.
var bars = storage.Table[time.Time]{Name: "bars"}
