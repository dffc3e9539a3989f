package club

import (
	"cmp"
	"math"
	"time"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/rating"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/schedule/task"
	"chessbot/chess"
	"chessbot/storage"
)

// ReplayRatings carries a correction through the ratings' history, a commit at a time, and then answers.
const ReplayRatings task.Kind[Replay] = "replay"

// A Replay is a correction under way.
type Replay struct {
	// From is a position in the ledger.
	From   uint64 `json:"from"`
	Answer Notice `json:"answer"`
}

// A result can be corrected for so long after the game.
const (
	correctableDays = 30
	correctableFor  = correctableDays * 24 * time.Hour
)

// Correct gives a finished game between two members another result.
func (tx *Tx) Correct(m match.Match, by storage.UserID, result chess.Result) error {
	if m.Ending != nil && tx.Wall.Sub(m.Ending.Date) > correctableFor {
		return text.Refuse(TooOld, "N", correctableDays)
	}
	if _, played := ownGames.Get(tx.Tx, tx.Place.Server, uint64(by), uint64(m.ID)); played {
		return text.Refuse(match.OwnGameCorrection)
	}
	var was storage.Ending
	if m.Ending != nil {
		was = *m.Ending
	}
	if err := m.Correct(by, result); err != nil {
		return err
	}
	r := Replay{From: m.Memo.Ledger, Answer: Notice{Kind: Corrected, Game: m.ID, Origin: tx.TakeOrigin()}}
	for side, seat := range m.Seats {
		r.Answer.Ratings[side].Before = tx.Ratings().StateOf(seat.Member, m.Rules()).Value
	}
	if e, entered := ledger.Get(tx.Tx, tx.Place.Server, m.Memo.Ledger); entered {
		e.Result = result
		ledger.Put(tx.Tx, e, tx.Place.Server, m.Memo.Ledger)
		m.Ending.Ratings = shownChanges(m, e.changes())
	} else if m.Rated {
		tx.shiftRatings(m, was)
	}
	tx.PutGame(m.Stored())
	tx.tell(m, func(h Hooks) func(*Tx, match.Match) { return h.GameCorrected })
	tx.Schedule(ReplayRatings.New(tx.Place, r))
	return nil
}

// Replay does one commit's worth of a Replaying task.
func (tx *Tx) Replay(r Replay) error {
	r.From = tx.Ratings().replaySome(r.From)
	if r.From != 0 {
		tx.Schedule(ReplayRatings.New(tx.Place, r))
		return nil
	}
	m, err := tx.Numbered(r.Answer.Game)
	if err != nil {
		return err
	}
	for side, seat := range m.Seats {
		now := tx.Ratings().StateOf(seat.Member, m.Rules())
		r.Answer.Ratings[side].After, r.Answer.Ratings[side].Provisional = now.Value, now.At(tx.Wall).Provisional()
	}
	tx.Origin = r.Answer.Origin
	tx.announce(r.Answer)
	return nil
}

// shiftRatings corrects a game that is older than the ledger, for its two players alone. Their
// deviations of that day are lost, but what the game gave them tells how much was at stake.
func (tx *Tx) shiftRatings(m match.Match, was storage.Ending) {
	e := tx.Ratings().newEntry(m)
	asIfToday := e
	asIfToday.Result = m.Ending.Result
	changes := asIfToday.changes()
	for side := range chess.Color(2) {
		old, now := storage.Rating{}, recordOf(m.Ending.Result, side)
		given := was.Ratings[side]
		if given.Before != 0 {
			old = recordOf(was.Result, side)
		}
		expected := rating.Expected(given.Before, cmp.Or(was.Ratings[side.Other()].Before, given.Before))
		if surprise := pointsOf(old) - expected; given.Before != 0 && math.Abs(surprise) > 0.1 && m.Counts() {
			changes[side].Before = given.Before
			changes[side].After = given.Before + (given.After-given.Before)*(pointsOf(now)-expected)/surprise
		}
		e.Shift[side] = storage.Rating{
			Value: changes[side].After - changes[side].Before - (given.After - given.Before),
			Wins:  now.Wins - old.Wins, Draws: now.Draws - old.Draws, Losses: now.Losses - old.Losses,
		}
	}
	tx.Ratings().enter(e)
	m.Ending.Ratings = shownChanges(m, changes)
}

// shownChanges leaves out those of a forgotten member.
func shownChanges(m match.Match, changes [2]storage.RatingChange) [2]storage.RatingChange {
	for side, seat := range m.Seats {
		if seat.Member == 0 {
			changes[side] = storage.RatingChange{}
		}
	}
	return changes
}
