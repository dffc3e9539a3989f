package club

import (
	"slices"
	"time"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

// pings holds the times of recent challenges, by the challenged member and the challenger.
var pings = storage.Table[[]time.Time]{Name: "pings"}

const mostBlocks = 100

// Block keeps another member from playing with the blocker. A block that is not public is never listed in public.
func (access Access) Block(blocker, blocked storage.UserID, public bool) error {
	likes := access.tx.Preferences(blocker)
	if !slices.Contains(likes.Blocked, blocked) {
		likes.Blocked = append(likes.Blocked, blocked)
	}
	if public && !slices.Contains(likes.BlockedInPublic, blocked) {
		likes.BlockedInPublic = append(likes.BlockedInPublic, blocked)
	}
	if len(likes.Blocked) > mostBlocks {
		return text.Refuse(TooManyBlocks, "N", mostBlocks)
	}
	access.tx.PutPreferences(blocker, likes)
	return nil
}

// Unblock takes that back.
func (access Access) Unblock(blocker, blocked storage.UserID) error {
	likes := access.tx.Preferences(blocker)
	at := slices.Index(likes.Blocked, blocked)
	if at < 0 {
		return text.Refuse(NotBlocked)
	}
	likes.Blocked = slices.Delete(likes.Blocked, at, at+1)
	likes.BlockedInPublic = slices.DeleteFunc(likes.BlockedInPublic, func(other storage.UserID) bool { return other == blocked })
	access.tx.PutPreferences(blocker, likes)
	return nil
}

// checkChallenge gives one refusal for two causes, so that a block stays private.
func (access Access) checkChallenge(challenger, challenged storage.UserID) error {
	if likes := access.tx.Preferences(challenged); likes.NoChallenges || slices.Contains(likes.Blocked, challenger) {
		return text.Refuse(Unwelcome)
	}
	return nil
}

// countPing counts the ping that a notice gives a challenged member, and reports whether it is one too many.
func (access Access) countPing(m match.Match, n Notice) bool {
	side, _ := m.Waiting()
	seat, invited := m.Invited()
	if !invited || n.Kind != Opened && (n.Kind != Moved || side != m.Turn()) {
		return false
	}
	key := []uint64{uint64(seat.Member), uint64(access.tx.challenger(m, side))}
	recent, _ := pings.Get(access.tx.Tx, access.tx.Place.Server, key...)
	recent = slices.DeleteFunc(recent, func(at time.Time) bool { return access.tx.Wall.Sub(at) >= pingPeriod })
	if len(recent) >= mostPings {
		return true
	}
	pings.Put(access.tx.Tx, append(recent, access.tx.Wall.UTC()), access.tx.Place.Server, key...)
	return false
}

// One member's challenges ping another so many times in a period.
const mostPings, pingPeriod = 3, 10 * time.Minute

// Access is who may challenge whom, and how often that pings.
type Access struct{ tx *Tx }

// Access returns the server's, within this transaction.
func (tx *Tx) Access() Access { return Access{tx} }
