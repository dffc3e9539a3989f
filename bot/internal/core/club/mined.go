package club

import (
	"slices"
	"time"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/puzzle"
	"chessbot/bot/internal/schedule/task"
	"chessbot/chess"
	"chessbot/storage"
)

var (
	unmined = storage.Table[bool]{Name: "unmined games"}          // by game
	mined   = storage.Table[Find]{Name: "mined puzzles"}          // by game and number
	retries = storage.Table[puzzle.Puzzle]{Name: "retry puzzles"} // by game and ply
)

// MineGame looks for puzzles in a finished game. A server has one such task while it has unmined games.
const MineGame task.Kind[storage.GameID] = "mine"

// A Find is a puzzle from one of the server's games.
type Find struct {
	Puzzle puzzle.Puzzle `json:"puzzle"`
	Solver chess.Color   `json:"solver"`
	Missed bool          `json:"missed,omitzero"` // in the game
}

// serverPlace has the tasks that belong to no channel.
func (tx *Tx) serverPlace() storage.Place { return storage.Place{Server: tx.Place.Server} }

func (tx *Tx) queueForMining(m match.Match) {
	const afterReviews = 10 * time.Second // which players ask for at once
	if m.Play.Plies() == 0 || !m.BetweenMembers() && !m.AgainstComputer() {
		return
	}
	if nextKey(tx, unmined) == 1 {
		t := MineGame.New(tx.serverPlace(), m.ID)
		t.NotBefore = tx.Wall.Add(afterReviews)
		tx.Schedule(t)
	}
	unmined.Put(tx.Tx, true, tx.Place.Server, uint64(m.ID))
}

// SavePuzzles stores what a game has given, and moves on to the next.
func (tx *Tx) SavePuzzles(game storage.GameID, finds []Find) {
	for i, find := range finds {
		mined.Put(tx.Tx, find, tx.Place.Server, uint64(game), uint64(i))
	}
	unmined.Delete(tx.Tx, tx.Place.Server, uint64(game))
	if next := nextKey(tx, unmined) - 1; next != 0 {
		t := MineGame.New(tx.serverPlace(), storage.GameID(next))
		t.NotBefore = tx.Wall // so that the console does not wait for it
		tx.Schedule(t)
	}
}

// minedFor returns the latest of the server's own puzzles that a member has not seen.
func (tx *Tx) minedFor(member storage.UserID, source Source) (p puzzle.Puzzle, game storage.GameID, found bool) {
	const mostRead = 2000
	isSeen, read := tx.seenBy(member), 0
	var own []storage.GameID
	if source == Mine {
		own = slices.Sorted(tx.History(tx.Place.Server, member))
	}
	for key, find := range mined.ScanBack(tx.Tx, tx.Place.Server) {
		game = storage.GameID(key[0])
		_, played := slices.BinarySearch(own, game)
		missed := played && find.Missed && tx.FinishedGame(tx.Place.Server, game).Seats[find.Solver].Member == member
		if (source == Ours || missed) && !isSeen(find.Puzzle) && tx.MayShowPuzzleFrom(game) {
			return find.Puzzle, game, true
		}
		read++
		if read == mostRead {
			break
		}
	}
	return p, 0, false
}

// KeepRetry stores the puzzle that a review offers.
func (tx *Tx) KeepRetry(game storage.GameID, ply int, p puzzle.Puzzle) {
	retries.Put(tx.Tx, p, tx.Place.Server, uint64(game), uint64(ply))
}

// OpenRetry gives a member that puzzle.
func (tx *Tx) OpenRetry(member storage.UserID, game storage.GameID, ply int) (Attempt, error) {
	p, found := retries.Get(tx.Tx, tx.Place.Server, uint64(game), uint64(ply))
	if !found {
		return Attempt{}, text.Refuse(NoSuchPuzzle)
	}
	return tx.begin(member, Attempt{Progress: puzzle.Progress{Puzzle: p}, Slot: RetrySlot, Game: game}), nil
}

// MayShowPuzzleFrom reports whether a puzzle from one of the server's games may be shown here.
func (tx *Tx) MayShowPuzzleFrom(game storage.GameID) bool {
	m, err := tx.Numbered(game)
	return err == nil && tx.ReadersMaySee(VenueOf(m))
}
