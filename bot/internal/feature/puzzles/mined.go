package puzzles

import (
	"slices"
	"time"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/puzzle"
	"chessbot/bot/internal/schedule/task"
	"chessbot/chess"
	"chessbot/storage"
)

var (
	// unmined is keyed by game.
	unmined = storage.Table[bool]{Name: "unmined games"}
	// mined is keyed by game and number.
	mined = storage.Table[find]{Name: "mined puzzles"}
	// retries is keyed by game and ply.
	retries = storage.Table[puzzle.Puzzle]{Name: "retry puzzles"}
)

// mineGame looks for puzzles in a finished game. A server has one such task while it has unmined games.
const mineGame task.Kind[storage.GameID] = "mine"

// A find is a puzzle from one of the server's games.
type find struct {
	Puzzle puzzle.Puzzle `json:"puzzle"`
	Solver chess.Color   `json:"solver"`
	// Missed is set if the solver did not find the move in the game.
	Missed bool `json:"missed,omitzero"`
}

func queueForMining(tx *club.Tx, m match.Match) {
	const afterReviews = 10 * time.Second // Players ask for a review at once, and that goes first.
	if m.Play.Plies() == 0 || !m.Rules().Traits().AimsAtTheKing() || !m.BetweenMembers() && !m.AgainstComputer() {
		return
	}
	if club.NextKey(tx, unmined) == 1 {
		t := mineGame.New(tx.ServerPlace(), m.ID)
		t.NotBefore = tx.Wall.Add(afterReviews)
		tx.Schedule(t)
	}
	unmined.Put(tx.Tx, true, tx.Place.Server, uint64(m.ID))
}

// savePuzzles stores what a game has given, and moves on to the next.
func savePuzzles(tx *club.Tx, game storage.GameID, finds []find) {
	for i, find := range finds {
		mined.Put(tx.Tx, find, tx.Place.Server, uint64(game), uint64(i))
	}
	unmined.Delete(tx.Tx, tx.Place.Server, uint64(game))
	if next := club.NextKey(tx, unmined) - 1; next != 0 {
		t := mineGame.New(tx.ServerPlace(), storage.GameID(next))
		t.NotBefore = tx.Wall // The console does not wait for a task that has a date.
		tx.Schedule(t)
	}
}

// minedFor returns the latest of the server's own puzzles that a member has not seen.
func minedFor(tx *club.Tx, member storage.UserID, source source) (p puzzle.Puzzle, game storage.GameID, found bool) {
	const mostRead = 2000
	isSeen, read := seenBy(tx, member), 0
	var own []storage.GameID
	if source == mine {
		own = slices.Sorted(tx.History(tx.Place.Server, member))
	}
	for key, find := range mined.ScanBack(tx.Tx, tx.Place.Server) {
		game = storage.GameID(key[0])
		_, played := slices.BinarySearch(own, game)
		missed := played && find.Missed && tx.FinishedGame(tx.Place.Server, game).Seats[find.Solver].Member == member
		if (source == ours || missed) && !isSeen(find.Puzzle) && mayShowPuzzleFrom(tx, game) {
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
func KeepRetry(tx *club.Tx, game storage.GameID, ply int, p puzzle.Puzzle) {
	retries.Put(tx.Tx, p, tx.Place.Server, uint64(game), uint64(ply))
}

// openRetry gives a member that puzzle.
func openRetry(tx *club.Tx, member storage.UserID, game storage.GameID, ply int) (attempt, error) {
	p, found := retries.Get(tx.Tx, tx.Place.Server, uint64(game), uint64(ply))
	if !found {
		return attempt{}, text.Refuse("puzzle.no_such")
	}
	return beginAttempt(tx, member, attempt{Progress: puzzle.Progress{Puzzle: p}, Slot: retrySlot, Game: game}), nil
}

// mayShowPuzzleFrom reports whether a puzzle from one of the server's games may be shown here.
func mayShowPuzzleFrom(tx *club.Tx, game storage.GameID) bool {
	m, err := tx.Numbered(game)
	return err == nil && tx.ReadersMaySee(club.VenueOf(m))
}
