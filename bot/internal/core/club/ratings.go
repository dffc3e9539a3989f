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

// dailyRatedGames is the most for each pair, so that two friends cannot farm a rating.
const dailyRatedGames = 10

func (book Ratings) checkDailyCap(a, b storage.UserID) error {
	if book.tx.RatedGames(book.tx.Place.Server, a, b, book.tx.Wall) >= dailyRatedGames {
		return text.Refuse(DailyCap, "N", dailyRatedGames)
	}
	return nil
}

// countRated counts a game as it begins, so that games side by side cannot pass the cap.
func (book Ratings) countRated(a, b storage.UserID) error {
	if err := book.checkDailyCap(a, b); err != nil {
		return err
	}
	book.tx.PutRatedGames(book.tx.Place.Server, a, b, book.tx.Wall, book.tx.RatedGames(book.tx.Place.Server, a, b, book.tx.Wall)+1)
	return nil
}

// settleRated enters a finished game in the ledger and updates both ratings. A game
// that does not count is given back to the daily cap, and entered in case it is corrected.
func (book Ratings) settleRated(m match.Match) {
	server, white, black := book.tx.Place.Server, m.Seats[chess.White].Member, m.Seats[chess.Black].Member
	e := book.newEntry(m)
	if m.Counts() {
		e.Result = m.Ending.Result
		m.Ending.Ratings = e.changes()
	} else if begun := book.tx.RatedGames(server, white, black, m.Date); begun > 0 && !m.InEvent() {
		book.tx.PutRatedGames(server, white, black, m.Date, begun-1)
	}
	m.Memo.Ledger = book.enter(e)
}

// Before returns both sides' ratings before a rated game, if they are known.
func (book Ratings) Before(m match.Match) (ratings [2]float64, known bool) {
	e, entered := ledger.Get(book.tx.Tx, book.tx.Place.Server, m.Memo.Ledger)
	for side, seat := range m.Seats {
		switch {
		case entered:
			ratings[side] = e.Before[side].Value
		case m.Ending != nil:
			ratings[side] = m.Ending.Ratings[side].Before
		default:
			ratings[side] = book.StateOf(seat.Member, m.Rules()).Value
		}
	}
	return ratings, m.Rated && m.Full() && ratings[0] != 0
}

// A RatingState is all that a player's next rating depends on, under one rule set.
type RatingState struct {
	storage.Rating
	// Played is the time of their last game that counted.
	Played time.Time `json:"played,omitzero"`
}

// Newcomer returns the rating of one who has not played.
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

// StateOf returns a member's rating under a rule set, or a newcomer's.
func (book Ratings) StateOf(member storage.UserID, rules chess.Rules) RatingState {
	r, rated := book.tx.Member(book.tx.Place.Server, member).Ratings[rules]
	if !rated {
		return Newcomer()
	}
	p, _ := players.Get(book.tx.Tx, book.tx.Place.Server, uint64(member))
	return RatingState{r, p.Played[rules]}
}

// putState takes member 0 for a forgotten one. Without a game there is no rating.
func (book Ratings) putState(member storage.UserID, rules chess.Rules, s RatingState) {
	if member == 0 || s == book.StateOf(member, rules) {
		return
	}
	server := book.tx.Place.Server
	record := book.tx.Member(server, member)
	p, _ := players.Get(book.tx.Tx, server, uint64(member))
	record.Ratings, p.Played = With(record.Ratings, rules, s.Rating), With(p.Played, rules, s.Played)
	if s.Wins+s.Draws+s.Losses == 0 {
		delete(record.Ratings, rules)
	}
	book.tx.PutMember(server, member, record)
	players.Put(book.tx.Tx, p, server, uint64(member))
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
		next = phrase.Zone("").Next(0, tx.Wall)
	}
	return next
}

// Ratings are the ratings of a server's members, and their history.
type Ratings struct{ tx *Tx }

// Ratings returns the server's, within this transaction.
func (tx *Tx) Ratings() Ratings { return Ratings{tx} }
