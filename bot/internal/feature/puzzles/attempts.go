package puzzles

import (
	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/rating"
	"chessbot/bot/internal/puzzle"
	"chessbot/chess"
	"chessbot/storage"
)

var (
	// solvers is keyed by member.
	solvers = storage.Table[Solver]{Name: "solvers"}
	// attempts is keyed by member and slot.
	attempts = storage.Table[attempt]{Name: "attempts"}
	// seen is keyed by member, or 0 for the daily post, and key.
	seen = storage.Table[bool]{Name: "seen puzzles"}
)

// A Solver is what a server keeps of a member's puzzles.
type Solver struct {
	Name string `json:"name"`
	// Rating counts a solution as a win.
	Rating storage.Rating `json:"rating"`
	Filter puzzleFilter   `json:"wish,omitzero"`

	// Streak counts the daily puzzles in a row that were solved at the first try.
	Streak  int `json:"streak,omitzero"`
	LastDay int `json:"last_day,omitzero"`
	// BestStreak is the most puzzles that they have solved in one "puzzle streak".
	BestStreak int `json:"best_streak,omitzero"`
	// Recent has the variedThemes of their latest puzzles, the oldest first.
	Recent [][]string    `json:"recent,omitempty"`
	Themes []ThemeRecord `json:"themes,omitempty"`
}

// A source is where a puzzle is to come from, if not from a set. It is stored.
type source string

// The server's own games, and among them the member's own misses.
const (
	ours source = "ours"
	mine source = "mine"
)

// A puzzleFilter is the kind of puzzle that a member has asked for.
type puzzleFilter struct {
	Source  source `json:"source,omitzero"`
	Capture bool   `json:"capture,omitzero"`
	Theme   string `json:"theme,omitzero"`
	// Offset is added to the member's rating.
	Offset int `json:"offset,omitzero"`
}

// rules returns those of the set that the filter is for.
func (w puzzleFilter) rules() chess.Rules {
	if w.Capture {
		return chess.Capture
	}
	return chess.Standard
}

// A slot holds one of a member's open puzzles. It is stored.
type slot uint64

// The slots.
const (
	ownSlot slot = iota
	dailySlot
	retrySlot
)

// An attempt is an open puzzle.
type attempt struct {
	puzzle.Progress
	Slot slot `json:"slot,omitzero"`
	// Token ties the menus to this attempt.
	Token   uint64            `json:"token"`
	ShownIn storage.ChannelID `json:"shown_in,omitzero"` // A hint reaches it only in the channel where it was last shown.

	Rated  bool `json:"rated,omitzero"`
	Themed bool `json:"themed,omitzero"`
	Failed bool `json:"failed,omitzero"`

	// Game is the one that the puzzle comes from, if it does.
	Game storage.GameID `json:"game,omitzero"`
	// Day is the number of a daily puzzle.
	Day int `json:"day,omitzero"`
	// InStreak is set for a puzzle of a streak, before which so many have been solved.
	InStreak     bool `json:"in_streak,omitzero"`
	StreakSolved int  `json:"streak_solved,omitzero"`
}

// SolverOf returns a member's record, or a newcomer's.
func SolverOf(tx *club.Tx, member storage.UserID) Solver {
	s, found := solvers.Get(tx.Tx, tx.Place.Server, uint64(member))
	if !found {
		s.Rating = club.Newcomer().Rating
	}
	return s
}

// HasRating reports whether a puzzle has counted.
func (s Solver) HasRating() bool { return s.Rating.Wins+s.Rating.Losses > 0 }

// PuzzleLeaders returns the rated solvers from the top, provisional ratings last.
func PuzzleLeaders(tx *club.Tx) (ranks []club.Rank) {
	for key, s := range solvers.Scan(tx.Tx, tx.Place.Server) {
		if s.HasRating() {
			ranks = append(ranks, club.Rank{Member: storage.UserID(key[0]), Rating: s.Rating})
		}
	}
	return club.SortRanks(ranks)
}

// attemptOf returns a member's open puzzle.
func attemptOf(tx *club.Tx, member storage.UserID, slot slot) (a attempt, open bool) {
	return attempts.Get(tx.Tx, tx.Place.Server, uint64(member), uint64(slot))
}

// puzzleSet returns the one that a filter draws from.
func puzzleSet(tx *club.Tx, w puzzleFilter) *puzzle.Set {
	return club.Memory[puzzle.Library](tx.Club()).Set(w.rules())
}

func seenBy(tx *club.Tx, member storage.UserID) func(puzzle.Puzzle) bool {
	return func(p puzzle.Puzzle) bool {
		_, found := seen.Get(tx.Tx, tx.Place.Server, uint64(member), p.Key())
		return found
	}
}

func beginAttempt(tx *club.Tx, member storage.UserID, a attempt) attempt {
	a.Token, a.ShownIn = tx.Club().Random()>>1, tx.Place.Channel
	club.Memory[solverIndex](tx.Club()).add(member, tx.Place.Server)
	attempts.Put(tx.Tx, a, tx.Place.Server, uint64(member), uint64(a.Slot))
	seen.Put(tx.Tx, true, tx.Place.Server, uint64(member), a.Key())
	return a
}

// answerPuzzle judges an answer, and brings the attempt up to date.
func answerPuzzle(tx *club.Tx, p match.Player, a *attempt, typed string) (puzzle.Verdict, error) {
	before := a.Plies
	verdict, err := a.Answer(p.Letters, typed)
	if a.Plies > before { // The reply shows the next board.
		a.ShownIn = tx.Place.Channel
	}
	switch {
	case err != nil:
	case verdict == puzzle.Wrong:
		failPuzzle(tx, p.ID, a)
	case verdict == puzzle.Correct:
		attempts.Put(tx.Tx, *a, tx.Place.Server, uint64(p.ID), uint64(a.Slot))
	default:
		ratePuzzle(tx, p.ID, a, 1)
		closePuzzle(tx, p.ID, *a)
		if a.Slot == dailySlot {
			solvedDaily(tx, p, *a)
		}
	}
	return verdict, err
}

// failPuzzle counts an attempt as failed. It stays open.
func failPuzzle(tx *club.Tx, member storage.UserID, a *attempt) {
	ratePuzzle(tx, member, a, 0)
	a.Failed = true
	attempts.Put(tx.Tx, *a, tx.Place.Server, uint64(member), uint64(a.Slot))
}

// closePuzzle ends an attempt.
func closePuzzle(tx *club.Tx, member storage.UserID, a attempt) {
	attempts.Delete(tx.Tx, tx.Place.Server, uint64(member), uint64(a.Slot))
}

// ratePuzzle counts a first try as a game against the puzzle.
func ratePuzzle(tx *club.Tx, member storage.UserID, a *attempt, solved int) {
	const puzzleDeviation = 80
	if !a.Rated || a.Failed {
		return
	}
	s := SolverOf(tx, member)
	s.countThemes(a.Puzzle, solved)
	before := club.RatingState{Rating: s.Rating}.At(tx.Wall)
	after := before.After(rating.Game{Opponent: rating.Rating{Value: float64(a.Rating), Deviation: puzzleDeviation},
		Points: float64(solved)})
	if a.Themed && solved == 1 { // The theme was a hint.
		after.Value = (before.Value + after.Value) / 2
	}
	s.Rating = storage.Rating{
		Value: after.Value, Deviation: after.Deviation, Volatility: after.Volatility, Provisional: after.Provisional(),
		Wins: s.Rating.Wins + solved, Losses: s.Rating.Losses + 1 - solved,
	}
	solvers.Put(tx.Tx, s, tx.Place.Server, uint64(member))
}

// showPuzzleHere notes that an open puzzle is shown in this channel.
func showPuzzleHere(tx *club.Tx, member storage.UserID, a attempt) {
	a.ShownIn = tx.Place.Channel
	attempts.Put(tx.Tx, a, tx.Place.Server, uint64(member), uint64(a.Slot))
}
