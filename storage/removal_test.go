package storage

import (
	"math"
	"slices"
	"testing"
	"time"

	"chessbot/chess"
)

func crowded(t *testing.T) *Store {
	s := newStore(t)
	update(t, s, func(tx *Tx) {
		for range 7 {
			tx.PutGame(newGame(here, 7, 8, true))
			words.Put(tx, "a", 1, uint64(len(slices.Collect(tx.History(1, 7)))))
		}
		tx.PutGame(newGame(here, 8, 9, false))
		tx.PutMember(1, 7, Member{Ratings: map[chess.Rules]Rating{chess.Standard: {Value: 1500}}})
		tx.PutPresence(1, Presence{Uptime: 5})
	})
	return s
}

func TestForgettingInStepsLeavesASoundFile(t *testing.T) {
	s, steps := crowded(t), 0
	for done := false; !done; steps++ {
		update(t, s, func(tx *Tx) { done = tx.Anonymise(1, 7, 3, func(*Game) {}); tx.checkRecords() })
	}
	view(t, s, func(tx *Tx) {
		if g := tx.FinishedGame(1, 7); steps != 3 || g.Seats[0].State != Forgotten {
			t.Errorf("%d steps left %+v", steps, g.Seats)
		}
	})
}

func TestDeletingInStepsLeavesASoundFile(t *testing.T) {
	s, steps := crowded(t), 0
	for done := false; !done; steps++ {
		update(t, s, func(tx *Tx) {
			done = tx.DeleteSome(1, 2)
			tx.checkRecords()
			if gone := tx.Presence(1).Uptime == 0; gone != done || done != (len(tx.Servers()) == 0) {
				t.Errorf("step %d: done %t, presence gone %t, servers %v", steps, done, gone, tx.Servers())
			}
		})
	}
	if steps < 8 {
		t.Errorf("only %d steps", steps)
	}
}

func TestSettingAGameAsideFreesItsPlace(t *testing.T) {
	s := crowded(t)
	update(t, s, func(tx *Tx) {
		tx.put(channelBucket, placeKey(here).tag('g'), []byte("rot"))
		tx.SetAside(here)
		if tx.Game(here) != nil || len(tx.RunningPlaces(1)) > 0 || len(tx.keys(asideBucket, nil, 9)) != 1 {
			t.Error("the game is still there, or its bytes are not")
		}
		forget(tx, 1, 9)
		if len(tx.keys(asideBucket, nil, 9)) > 0 {
			t.Error("its bytes outlived a player's forgetting")
		}
	})
}

func TestStoringAFinishedGameAgainLeavesItsPlaceAlone(t *testing.T) {
	update(t, crowded(t), func(tx *Tx) {
		tx.PutGame(tx.FinishedGame(1, 1))
		if tx.Game(here) == nil || tx.LastGame(here).ID != 7 {
			t.Error("the place lost its running game, or its last one")
		}
	})
}

func forget(tx *Tx, s ServerID, u UserID) {
	tx.Anonymise(s, u, math.MaxInt, func(*Game) {})
	tx.DeleteMember(s, u)
	tx.ExpireRatedGames(s, u, time.Time{})
}
