package puzzles

import (
	"slices"
	"sync"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

func checkNotAnOpenPuzzle(tx *club.Tx, member storage.UserID, positions []chess.Position) error {
	for _, server := range club.Memory[solverIndex](tx.Club()).serversOf(member) {
		for _, a := range attempts.Scan(tx.Tx, server, uint64(member)) {
			// Once an attempt has failed, or if it never counted, help spoils nothing.
			if (a.Rated || a.InStreak || a.Slot == dailySlot) && !a.Failed && club.Overlap(a.Positions(), positions) {
				return text.Refuse("hint.open_puzzle")
			}
		}
	}
	return nil
}

// A solverIndex tells in which servers a member may have a puzzle open. It may name more than those.
// The zero solverIndex is empty.
type solverIndex struct {
	mu      sync.Mutex
	servers map[storage.UserID][]storage.ServerID
}

func (x *solverIndex) add(member storage.UserID, server storage.ServerID) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if !slices.Contains(x.servers[member], server) {
		x.servers = club.With(x.servers, member, append(x.servers[member], server))
	}
}

func (x *solverIndex) serversOf(member storage.UserID) []storage.ServerID {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.servers[member]
}

func loadSolvers(tx *club.Tx) {
	for key := range attempts.Keys(tx.Tx, tx.Place.Server) {
		club.Memory[solverIndex](tx.Club()).add(storage.UserID(key[0]), tx.Place.Server)
	}
}
