package club

import (
	"math"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/rating"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/puzzle"
	"chessbot/chess"
	"chessbot/storage"
)

var (
	solvers  = storage.Table[Solver]{Name: "solvers"}    // by member
	attempts = storage.Table[Attempt]{Name: "attempts"}  // by member and slot
	seen     = storage.Table[bool]{Name: "seen puzzles"} // by member, or 0 for the daily post, and key
)

// A Solver is what a server keeps of a member's puzzles.
type Solver struct {
	Name   string         `json:"name"`
	Rating storage.Rating `json:"rating"` // a solution is a win
	Filter PuzzleFilter   `json:"wish,omitzero"`

	Streak  int `json:"streak,omitzero"` // of daily puzzles solved at the first try
	LastDay int `json:"last_day,omitzero"`
}

// A Source is where a puzzle is to come from, if not from a set. It is stored.
type Source string

// The server's own games, and among them the member's own misses.
const (
	Ours Source = "ours"
	Mine Source = "mine"
)

// A PuzzleFilter is the kind of puzzle that a member has asked for.
type PuzzleFilter struct {
	Source  Source `json:"source,omitzero"`
	Capture bool   `json:"capture,omitzero"`
	Theme   string `json:"theme,omitzero"`
	Offset  int    `json:"offset,omitzero"` // from their rating
}

// Rules returns those of the set that the wish is for.
func (w PuzzleFilter) Rules() chess.Rules {
	if w.Capture {
		return chess.Capture
	}
	return chess.Standard
}

// A Slot holds one of a member's open puzzles. It is stored.
type Slot uint64

// The slots.
const (
	OwnSlot Slot = iota
	DailySlot
	RetrySlot
)

// An Attempt is an open puzzle.
type Attempt struct {
	puzzle.Progress
	Slot    Slot              `json:"slot,omitzero"`
	Token   uint64            `json:"token"`             // by which its menus know it
	ShownIn storage.ChannelID `json:"shown_in,omitzero"` // A hint reaches it only in the channel where it was last shown.

	Rated  bool `json:"rated,omitzero"`
	Themed bool `json:"themed,omitzero"`
	Failed bool `json:"failed,omitzero"`

	Game storage.GameID `json:"game,omitzero"` // that it is from
	Day  int            `json:"day,omitzero"`  // of a daily puzzle
}

// Solver returns a member's record, or a newcomer's.
func (tx *Tx) Solver(member storage.UserID) Solver {
	s, found := solvers.Get(tx.Tx, tx.Place.Server, uint64(member))
	if !found {
		s.Rating = newcomer().Rating
	}
	return s
}

// HasRating reports whether a puzzle has counted.
func (s Solver) HasRating() bool { return s.Rating.Wins+s.Rating.Losses > 0 }

// PuzzleLeaders returns the rated solvers from the top, provisional ratings last.
func (tx *Tx) PuzzleLeaders() (ranks []Rank) {
	for key, s := range solvers.Scan(tx.Tx, tx.Place.Server) {
		if s.HasRating() {
			ranks = append(ranks, Rank{storage.UserID(key[0]), s.Rating})
		}
	}
	return sortRanks(ranks)
}

// Attempt returns a member's open puzzle.
func (tx *Tx) Attempt(member storage.UserID, slot Slot) (a Attempt, open bool) {
	return attempts.Get(tx.Tx, tx.Place.Server, uint64(member), uint64(slot))
}

// PuzzleSet returns the one that a wish draws from.
func (tx *Tx) PuzzleSet(w PuzzleFilter) *puzzle.Set { return tx.club.Puzzles.Set(w.Rules()) }

func (tx *Tx) seenBy(member storage.UserID) func(puzzle.Puzzle) bool {
	return func(p puzzle.Puzzle) bool {
		_, found := seen.Get(tx.Tx, tx.Place.Server, uint64(member), p.Key())
		return found
	}
}

// OpenPuzzle gives a member a new one.
func (tx *Tx) OpenPuzzle(p match.Player, w PuzzleFilter) (a Attempt, err error) {
	s := tx.Solver(p.ID)
	var found bool
	if w.Source == "" {
		a.Puzzle, found = tx.PuzzleSet(w).Pick(w.Theme, int(math.Round(s.Rating.Value))+w.Offset, tx.seenBy(p.ID), tx.club.Dice())
		a.Rated, a.Themed = !tx.seenBy(p.ID)(a.Puzzle), w.Theme != ""
	} else {
		a.Puzzle, a.Game, found = tx.minedFor(p.ID, w.Source)
	}
	if !found {
		return a, text.Refuse(map[Source]text.Key{"": NoSuchPuzzle, Ours: NoneOfOurs, Mine: NoneOfMine}[w.Source])
	}
	s.Name, s.Filter = p.Name, w
	solvers.Put(tx.Tx, s, tx.Place.Server, uint64(p.ID))
	return tx.begin(p.ID, a), nil
}

func (tx *Tx) begin(member storage.UserID, a Attempt) Attempt {
	a.Token, a.ShownIn = tx.club.Random()>>1, tx.Place.Channel
	tx.club.solvers.add(member, tx.Place.Server)
	attempts.Put(tx.Tx, a, tx.Place.Server, uint64(member), uint64(a.Slot))
	seen.Put(tx.Tx, true, tx.Place.Server, uint64(member), a.Key())
	return a
}

// AnswerPuzzle judges an answer, and brings the attempt up to date.
func (tx *Tx) AnswerPuzzle(p match.Player, a *Attempt, typed string) (puzzle.Verdict, error) {
	before := a.Plies
	verdict, err := a.Answer(typed)
	if a.Plies > before { // The reply shows the next board.
		a.ShownIn = tx.Place.Channel
	}
	switch {
	case err != nil:
	case verdict == puzzle.Wrong:
		tx.FailPuzzle(p.ID, a)
	case verdict == puzzle.Correct:
		attempts.Put(tx.Tx, *a, tx.Place.Server, uint64(p.ID), uint64(a.Slot))
	default:
		tx.ratePuzzle(p.ID, a, 1)
		tx.ClosePuzzle(p.ID, *a)
		if a.Slot == DailySlot {
			tx.solvedDaily(p, *a)
		}
	}
	return verdict, err
}

// FailPuzzle counts an attempt as failed. It stays open.
func (tx *Tx) FailPuzzle(member storage.UserID, a *Attempt) {
	tx.ratePuzzle(member, a, 0)
	a.Failed = true
	attempts.Put(tx.Tx, *a, tx.Place.Server, uint64(member), uint64(a.Slot))
}

// ClosePuzzle ends an attempt.
func (tx *Tx) ClosePuzzle(member storage.UserID, a Attempt) {
	attempts.Delete(tx.Tx, tx.Place.Server, uint64(member), uint64(a.Slot))
}

// ratePuzzle counts a first try as a game against the puzzle.
func (tx *Tx) ratePuzzle(member storage.UserID, a *Attempt, solved int) {
	const puzzleDeviation = 80
	if !a.Rated || a.Failed {
		return
	}
	s := tx.Solver(member)
	before := ratingState{Rating: s.Rating}.at(tx.Wall)
	after := before.After(rating.Game{Opponent: rating.Rating{Value: float64(a.Rating), Deviation: puzzleDeviation}, Points: float64(solved)})
	if a.Themed && solved == 1 { // the theme was a hint
		after.Value = (before.Value + after.Value) / 2
	}
	s.Rating = storage.Rating{
		Value: after.Value, Deviation: after.Deviation, Volatility: after.Volatility, Provisional: after.Provisional(),
		Wins: s.Rating.Wins + solved, Losses: s.Rating.Losses + 1 - solved,
	}
	solvers.Put(tx.Tx, s, tx.Place.Server, uint64(member))
}

// ShowPuzzleHere notes that an open puzzle is shown in this channel.
func (tx *Tx) ShowPuzzleHere(member storage.UserID, a Attempt) {
	a.ShownIn = tx.Place.Channel
	attempts.Put(tx.Tx, a, tx.Place.Server, uint64(member), uint64(a.Slot))
}
