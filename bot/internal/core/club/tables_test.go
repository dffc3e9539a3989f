package club

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"go.etcd.io/bbolt"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/vote"
	"chessbot/bot/internal/schedule/task"
	"chessbot/chess"
	"chessbot/storage"
)

// traces returns the keys and values of the closed file that hold a member's id or name.
func (f *fixture) traces(p match.Player) (found []string) {
	db, err := bbolt.Open(f.path, 0, &bbolt.Options{ReadOnly: true})
	if err != nil {
		f.t.Fatal(err)
	}
	forms := [][]byte{[]byte(p.Name), fmt.Append(nil, uint64(p.ID)), binary.BigEndian.AppendUint64(nil, uint64(p.ID))}
	err = db.View(func(tx *bbolt.Tx) error {
		return tx.ForEach(func(name []byte, b *bbolt.Bucket) error {
			return b.ForEach(func(key, value []byte) error {
				if slices.ContainsFunc(forms, func(form []byte) bool { return bytes.Contains(key, form) || bytes.Contains(value, form) }) {
					found = append(found, fmt.Sprintf("%s %x %s", name, key, value))
				}
				return nil
			})
		})
	})
	if err := errors.Join(err, db.Close()); err != nil {
		f.t.Fatal(err)
	}
	return found
}

// leaveTraces puts alice into every kind of the core's records.
func leaveTraces(tx *Tx) error {
	err := duel(tx, alice, bob, chess.WhiteWins)
	tx.PutPreferences(alice.ID, Preferences{NoMenus: true})
	crowd, refusal := tx.In(3).Start(Terms{Starter: alice, Window: time.Minute, Opponent: bob.Seat(storage.Taken)})
	err = errors.Join(err, refusal, tx.In(3).Polls().Vote(crowd, alice.ID, vote.Draw))
	for _, pair := range [][2]match.Player{{alice, bob}, {bob, alice}} {
		challenge, failure := tx.In(2).Start(Terms{Starter: pair[0], Opponent: pair[1].Seat(storage.Invited)})
		challenge.Abort(match.Stopped, 0)
		tx.Save(challenge)
		err = errors.Join(err, failure)
	}
	return errors.Join(err, tx.PlanThread(Terms{Starter: alice}),
		tx.PlanThread(Terms{Starter: bob, Opponent: alice.Seat(storage.Invited)}))
}

func TestAForgottenMemberIsNowhereInTheFile(t *testing.T) {
	f := newFixture(t)
	f.do(leaveTraces)
	f.do(func(tx *Tx) (err error) {
		for range gamesPerCommit {
			m, failure := tx.Start(Terms{Starter: alice, Solo: true})
			m.Abort(match.Stopped, alice.ID)
			tx.Save(m)
			err = errors.Join(err, failure)
		}
		return err
	})
	commits := 0
	for done := false; !done; commits++ {
		f.do(func(tx *Tx) error { done = tx.Forget(alice.ID, false); return nil })
	}
	f.at.Wall = f.at.Wall.Add(24 * time.Hour) // By then the limits on her have ended.
	f.do(func(tx *Tx) error {
		for _, t := range slices.Collect(task.Stored(tx.Tx, server)) {
			if t.Kind == string(ExpireLimits) {
				tx.Done(t)
				tx.ExpireLimits(t.Member)
			}
		}
		return nil
	})
	if err := f.Store.Close(); err != nil {
		t.Fatal(err)
	}
	if left := f.traces(alice); len(left) > 0 || commits < 2 || len(f.traces(bob)) == 0 {
		t.Errorf("after %d commits there is still: %q", commits, left)
	}
	if _, err := storage.CheckWith(f.path, func(tx *storage.Tx) error { Check(tx, nil); return nil }); err != nil {
		t.Error(err)
	}
}

func TestAnUnreadableGameIsSetAside(t *testing.T) {
	f := newFixture(t)
	f.do(func(tx *Tx) error {
		m, err := tx.Start(Terms{Starter: alice})
		m.Notes = []byte(`"not a memo"`)
		tx.PutGame(m.Game)
		_, other := tx.In(2).Start(Terms{Starter: bob})
		return errors.Join(err, other)
	})
	f.Index.removeServer(server)
	if err := f.Load([]storage.ServerID{server}); err != nil || f.Index.Size() != 1 {
		t.Fatalf("%d games were loaded (%v)", f.Index.Size(), err)
	}
	f.do(func(tx *Tx) error {
		_, err := tx.Start(Terms{Starter: bob})
		return err
	})
}
