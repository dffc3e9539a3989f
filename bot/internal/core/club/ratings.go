package club

import (
	"time"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/rating"
	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

const dailyRatedGames = 10 // for each pair, so that two friends cannot farm a rating

func (tx *Tx) checkDailyCap(a, b storage.UserID) error {
	if tx.RatedGames(tx.Place.Server, a, b, tx.Wall) >= dailyRatedGames {
		return text.Refuse(DailyCap, "N", dailyRatedGames)
	}
	return nil
}

// countRated counts a game as it begins, so that games side by side cannot pass the cap.
func (tx *Tx) countRated(a, b storage.UserID) error {
	if err := tx.checkDailyCap(a, b); err != nil {
		return err
	}
	tx.PutRatedGames(tx.Place.Server, a, b, tx.Wall, tx.RatedGames(tx.Place.Server, a, b, tx.Wall)+1)
	return nil
}

// settleRated enters a finished game in the ledger and updates both ratings. A game
// that does not count is given back to the daily cap, and entered in case it is corrected.
func (tx *Tx) settleRated(m match.Match) {
	server, white, black := tx.Place.Server, m.Seats[chess.White].Member, m.Seats[chess.Black].Member
	e := tx.newEntry(m)
	if m.Counts() {
		e.Result = m.Ending.Result
		m.Ending.Ratings = e.changes()
	} else if begun := tx.RatedGames(server, white, black, m.Date); begun > 0 && !m.InEvent() {
		tx.PutRatedGames(server, white, black, m.Date, begun-1)
	}
	m.Memo.Ledger = tx.enter(e)
}

// RatingsBefore returns both sides' ratings before a rated game, if they are known.
func (tx *Tx) RatingsBefore(m match.Match) (ratings [2]float64, known bool) {
	e, entered := ledger.Get(tx.Tx, tx.Place.Server, m.Memo.Ledger)
	for side, seat := range m.Seats {
		switch {
		case entered:
			ratings[side] = e.Before[side].Value
		case m.Ending != nil:
			ratings[side] = m.Ending.Ratings[side].Before
		default:
			ratings[side] = tx.StateOf(seat.Member, m.Rules()).Value
		}
	}
	return ratings, m.Rated && m.Full() && ratings[0] != 0
}

// A RatingState is all that a player's next rating depends on, under one rule set.
type RatingState struct {
	storage.Rating
	Played time.Time `json:"played,omitzero"` // their last game that counted
}

func Newcomer() RatingState {
	r := rating.Initial()
	return RatingState{Rating: storage.Rating{Value: r.Value, Deviation: r.Deviation, Volatility: r.Volatility, Provisional: true}}
}

// At returns the rating on a date, by which absence has widened its deviation.
func (s RatingState) At(date time.Time) rating.Rating {
	r := rating.Rating{Value: s.Value, Deviation: s.Deviation, Volatility: s.Volatility}
	if s.Played.IsZero() {
		return r
	}
	return r.Idle(date.Sub(s.Played))
}

// today is at for showing.
func (s RatingState) today(date time.Time) storage.Rating {
	r := s.At(date)
	s.Deviation, s.Provisional = r.Deviation, r.Provisional()
	return s.Rating
}

func (tx *Tx) StateOf(member storage.UserID, rules chess.Rules) RatingState {
	r, rated := tx.Member(tx.Place.Server, member).Ratings[rules]
	if !rated {
		return Newcomer()
	}
	p, _ := players.Get(tx.Tx, tx.Place.Server, uint64(member))
	return RatingState{r, p.Played[rules]}
}

// putState takes member 0 for a forgotten one. Without a game there is no rating.
func (tx *Tx) putState(member storage.UserID, rules chess.Rules, s RatingState) {
	if member == 0 || s == tx.StateOf(member, rules) {
		return
	}
	server := tx.Place.Server
	record := tx.Member(server, member)
	p, _ := players.Get(tx.Tx, server, uint64(member))
	record.Ratings, p.Played = With(record.Ratings, rules, s.Rating), With(p.Played, rules, s.Played)
	if s.Wins+s.Draws+s.Losses == 0 {
		delete(record.Ratings, rules)
	}
	tx.PutMember(server, member, record)
	players.Put(tx.Tx, p, server, uint64(member))
}

// With sets a key in a map that may be nil.
func With[K comparable, V any](m map[K]V, key K, value V) map[K]V {
	if m == nil {
		m = map[K]V{}
	}
	m[key] = value
	return m
}

func (tx *Tx) expireDailyCap(member storage.UserID) (next time.Time) {
	if tx.ExpireRatedGames(tx.Place.Server, member, tx.Wall) {
		next = phrase.NextAt(0, tx.Wall)
	}
	return next
}
