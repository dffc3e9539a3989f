package club

import (
	"slices"

	"chessbot/bot/internal/task"
	"chessbot/storage"
)

// A table is a storage.Table with what every one of them needs.
type table struct {
	name   string
	read   func(*storage.Tx, storage.ServerID)
	forget func(*Tx, storage.UserID) // nil if its records name no member
}

func listed[T any](t storage.Table[T], forget func(*Tx, storage.UserID)) table {
	return table{t.Name, func(tx *storage.Tx, server storage.ServerID) {
		for range t.Scan(tx, server) { // decoding is the check
		}
	}, forget}
}

// byMember lists a table whose keys begin with the member whom the record is about.
func byMember[T any](t storage.Table[T]) table {
	return listed(t, func(tx *Tx, member storage.UserID) { t.Delete(tx.Tx, tx.Place.Server, uint64(member)) })
}

// namedInKeys lists a small table that may have a member anywhere in a key.
func namedInKeys[T any](t storage.Table[T]) table {
	return listed(t, func(tx *Tx, member storage.UserID) {
		var keys [][]uint64
		for key := range t.Scan(tx.Tx, tx.Place.Server) {
			if slices.Contains(key, uint64(member)) {
				keys = append(keys, key)
			}
		}
		for _, key := range keys {
			t.Delete(tx.Tx, tx.Place.Server, key...)
		}
	})
}

// tables lists them all, for Check and Forget.
var tables = []table{
	listed(task.Table, (*Tx).forgetInTasks),
	listed(serverSettings, nil),
	byMember(preferences),
	namedInKeys(pings),
	byMember(solvers),
	byMember(attempts),
	byMember(seen),
	namedInKeys(dailySolvers),
	listed(polls, (*Tx).forgetInPolls),
	listed(votes, (*Tx).withdrawVotes),
	listed(ownThreads, (*Tx).forgetOwnThreads),
	listed(days, nil),
	listed(unmined, nil),
	listed(mined, nil),
	listed(retries, nil),
	listed(bars, nil), // a bar outlasts that, as others' blocks do
	listed(events, (*Tx).forgetInEvents),
	listed(eventGames, nil),
	listed(eventBoards, nil),
	listed(venues, nil),
	listed(livePosts, nil),
	listed(ledger, nil),
	listed(appearances, nil),
	listed(players, (*Tx).forgetPlayer),
	listed(numbers, nil), // forgetPlayer covers it
}

// Check reads every record of every table. One that cannot be read fails the transaction.
func Check(tx *storage.Tx) error {
	for _, server := range tx.Servers() {
		for _, t := range tables {
			t.read(tx, server)
		}
	}
	return nil
}

// Forgetting goes on with a member who has more games than one commit should rewrite.
const Forgetting task.Kind[Origin] = "forget"

// gamesPerCommit keeps a commit of Forget or DeleteServer to a few milliseconds.
const gamesPerCommit = 200

// CheckForget returns why a member cannot be forgotten now, or nil.
func (tx *Tx) CheckForget(member storage.UserID) error {
	for range tx.Matches(member) {
		return Refusal{Reason: StillPlaying}
	}
	if id, entered := tx.enteredEvent(member); entered {
		return Refusal{StillEntered, uint64(id)}
	}
	return nil
}

// Forget removes a member from the server's records. If that takes more than one
// commit it reports false, and leaves the rest to a Forgetting task.
func (tx *Tx) Forget(member storage.UserID) (done bool) {
	if tx.ForgetSome(tx.Place.Server, member, gamesPerCommit) {
		for _, t := range tables {
			if t.forget != nil {
				t.forget(tx, member)
			}
		}
		return true
	}
	t := Forgetting.New(tx.Place, tx.takeOrigin())
	t.Member = member
	tx.Schedule(t)
	return false
}

// forgetInTasks drops the games that are planned with a member, and keeps all else without their id.
func (tx *Tx) forgetInTasks(member storage.UserID) {
	for _, t := range slices.Collect(task.Stored(tx.Tx, tx.Place.Server)) {
		plan, err := OpenThread.Args(t)
		switch {
		case err == nil && (t.Member == member || plan.Terms.Opponent.Member == member):
			tx.Done(t)
		case t.Member == member:
			t.Member = 0
			t.Store(tx.Tx)
		}
	}
}
