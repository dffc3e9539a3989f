package club

import (
	"reflect"

	"chessbot/bot/internal/core/match"
	"chessbot/chess"
	"chessbot/storage"
)

// Hooks are how a feature takes part in the core's use cases. All of them run inside the transaction, so
// what they write is committed with its cause, or not at all. Any of them may be nil.
type Hooks struct {
	// Load runs on a snapshot when a server is taken up after a start. It may fill memory and add tasks.
	Load func(*Tx)
	// CheckMember returns why a member may start, join and vote in nothing, or nil.
	CheckMember func(*Tx, storage.UserID) error
	// CheckStart returns why no game may be started in the transaction's place, or nil.
	CheckStart func(*Tx) error
	// CheckSecret returns why a member may neither copy one of some positions nor get help with it, or nil.
	CheckSecret func(*Tx, storage.UserID, []chess.Position) error
	// CheckForget returns why a member cannot be forgotten now, or nil.
	CheckForget func(*Tx, storage.UserID) error
	// GameEnded is told of a game that has just been stored with its ending.
	GameEnded func(*Tx, match.Match)
	// GameCorrected is told of a finished game that has been given another result.
	GameCorrected func(*Tx, match.Match)
	// GameMoved is told of a game that has a new thread. The transaction's place is the deleted one.
	GameMoved func(*Tx, match.Match)
	// PlaceDeleted is told that the transaction's channel is deleted, after its game has been dealt with.
	PlaceDeleted func(*Tx)
	// MemberRemoved is told that a member is to be taken out of what they have entered, by a moderator or by nobody.
	MemberRemoved func(tx *Tx, member, by storage.UserID)
	// NameOf returns the name under which a feature knows a member, or "".
	NameOf func(*Tx, storage.UserID) string
}

// check returns the first refusal that a hook gives.
func (tx *Tx) check(ask func(Hooks) error) error {
	for _, hooks := range tx.club.Hooks {
		if err := ask(hooks); err != nil {
			return err
		}
	}
	return nil
}

// CheckMember returns why a member may start, join and vote in nothing, or nil.
func (tx *Tx) CheckMember(member storage.UserID) error {
	return tx.check(func(h Hooks) error {
		if h.CheckMember == nil {
			return nil
		}
		return h.CheckMember(tx, member)
	})
}

func (tx *Tx) checkSecret(member storage.UserID, positions ...chess.Position) error {
	return tx.check(func(h Hooks) error {
		if h.CheckSecret == nil {
			return nil
		}
		return h.CheckSecret(tx, member, positions)
	})
}

// RemoveMember takes a member out of all that they have entered, on behalf of a moderator or of nobody.
func (tx *Tx) RemoveMember(member, by storage.UserID) {
	for _, h := range tx.club.Hooks {
		if h.MemberRemoved != nil {
			h.MemberRemoved(tx, member, by)
		}
	}
}

// tell runs one of the hooks that are about a game.
func (tx *Tx) tell(m match.Match, choose func(Hooks) func(*Tx, match.Match)) {
	for _, h := range tx.club.Hooks {
		if hook := choose(h); hook != nil {
			hook(tx, m)
		}
	}
}

func (tx *Tx) placeDeleted() {
	for _, h := range tx.club.Hooks {
		if h.PlaceDeleted != nil {
			h.PlaceDeleted(tx)
		}
	}
}

// Memory returns a club's one value of a type, which begins as the zero value. A feature keeps in it what
// it holds in memory. The type must be safe for concurrent use.
func Memory[T any](c *Club) *T {
	stored, found := c.memory.Load(reflect.TypeFor[T]())
	if !found {
		stored, _ = c.memory.LoadOrStore(reflect.TypeFor[T](), new(T))
	}
	value, _ := stored.(*T)
	return value
}
