package club

import (
	"slices"
	"time"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/rating"
	"chessbot/chess"
	"chessbot/storage"
)

// The ledger is the ratings' history: every rated game, in order of finishing. It
// knows players only by numbers of its own, so it stays whole when one is forgotten.
var (
	// ledger is keyed by position, from 1.
	ledger = storage.Table[entry]{Name: "ledger"}
	// appearances is keyed by number, rules and position.
	appearances = storage.Table[bool]{Name: "appearances"}
	// players is keyed by member.
	players = storage.Table[player]{Name: "players"}
	// numbers gives each number its member, or zero once they are forgotten.
	numbers = storage.Table[storage.UserID]{Name: "player numbers"}
)

type playerNumber uint64

type player struct {
	Number playerNumber              `json:"number"`
	Played map[chess.Rules]time.Time `json:"played,omitempty"`
}

type entry struct {
	Game    storage.GameID  `json:"game"`
	Rules   chess.Rules     `json:"rules"`
	Date    time.Time       `json:"date"`
	Result  chess.Result    `json:"result"` // NoResult if it does not count
	Players [2]playerNumber `json:"players"`
	Before  [2]RatingState  `json:"before"`

	// Shift corrects a game that is older than the ledger. It is added to the value and the record.
	Shift [2]storage.Rating `json:"shift,omitzero"`
}

// after returns both sides' standings after the entry.
func (e entry) after() [2]RatingState {
	after := e.Before
	for side := range chess.Color(2) {
		s, change := &after[side], e.Shift[side]
		if e.Result != chess.NoResult {
			change = recordOf(e.Result, side)
			r := e.Before[side].At(e.Date).After(rating.Game{Opponent: e.Before[side.Other()].At(e.Date), Points: pointsOf(change)})
			s.Value, s.Deviation, s.Volatility, s.Provisional, s.Played = r.Value, r.Deviation, r.Volatility, r.Provisional(), e.Date
		}
		s.Value, s.Wins, s.Draws, s.Losses = s.Value+change.Value, s.Wins+change.Wins, s.Draws+change.Draws, s.Losses+change.Losses
	}
	return after
}

// changes returns what the game did to both ratings.
func (e entry) changes() (changes [2]storage.RatingChange) {
	if e.Result != chess.NoResult {
		for side, after := range e.after() {
			changes[side] = storage.RatingChange{Before: e.Before[side].Value, After: after.Value, Provisional: after.Provisional}
		}
	}
	return changes
}

// recordOf returns the one win, draw or loss that a result is for a side, or none.
func recordOf(result chess.Result, side chess.Color) storage.Rating {
	return map[chess.Result]storage.Rating{side.Wins(): {Wins: 1}, chess.Draw: {Draws: 1}, side.Other().Wins(): {Losses: 1}}[result]
}

func pointsOf(record storage.Rating) float64 { return float64(record.Wins) + float64(record.Draws)/2 }

// NextKey returns one more than the highest key of a table whose keys are one number.
func NextKey[T any](tx *Tx, table storage.Table[T]) uint64 {
	for key := range table.ScanBack(tx.Tx, tx.Place.Server) {
		return key[0] + 1
	}
	return 1
}

// newEntry returns an entry for a game's players as they stand, which changes nothing yet.
func (book Ratings) newEntry(m match.Match) entry {
	e := entry{Game: m.ID, Rules: m.Rules(), Date: m.Ending.Date, Result: chess.NoResult}
	for side, seat := range m.Seats {
		e.Before[side] = book.StateOf(seat.Member, m.Rules())
		if seat.Member != 0 {
			e.Players[side] = book.enrol(seat.Member)
		}
	}
	return e
}

// enter appends an entry, and updates its players' ratings.
func (book Ratings) enter(e entry) (position uint64) {
	position = NextKey(book.tx, ledger)
	ledger.Put(book.tx.Tx, e, book.tx.Place.Server, position)
	for _, number := range e.Players {
		if number != 0 {
			appearances.Put(book.tx.Tx, true, book.tx.Place.Server, uint64(number), uint64(e.Rules), position)
		}
	}
	book.carryForward(e, position)
	return position
}

// carryForward gives each player's standing after an entry to their next entry, or after their last to them.
func (book Ratings) carryForward(e entry, position uint64) {
	server := book.tx.Place.Server
	for side, after := range e.after() {
		number := e.Players[side]
		next := book.nextAppearance(number, e.Rules, position)
		if next == 0 {
			member, _ := numbers.Get(book.tx.Tx, server, uint64(number))
			book.putState(member, e.Rules, after)
			continue
		}
		later, _ := ledger.Get(book.tx.Tx, server, next)
		if before := &later.Before[slices.Index(later.Players[:], number)]; *before != after {
			*before = after
			ledger.Put(book.tx.Tx, later, server, next)
		}
	}
}

func (book Ratings) nextAppearance(number playerNumber, rules chess.Rules, after uint64) uint64 {
	for key := range appearances.ScanFrom(book.tx.Tx, book.tx.Place.Server, uint64(number), uint64(rules), after+1) {
		if key[0] == uint64(number) && key[1] == uint64(rules) {
			return key[2]
		}
		break
	}
	return 0
}

// replaySome hands on from some entries, and returns where to go on, or zero after the last.
//
// Once an entry is changed, a replay from it to the end makes every rating right.
// Games may end and other replays run between its commits: an entry whose standings
// change is always ahead of the replay that changed them.
func (book Ratings) replaySome(from uint64) (next uint64) {
	const entriesPerCommit = 200
	for position := from; position < from+entriesPerCommit; position++ {
		e, found := ledger.Get(book.tx.Tx, book.tx.Place.Server, position)
		if !found {
			return 0
		}
		book.carryForward(e, position)
	}
	return from + entriesPerCommit
}

// enrol returns a member's number, and gives them one if they have none.
func (book Ratings) enrol(member storage.UserID) playerNumber {
	p, known := players.Get(book.tx.Tx, book.tx.Place.Server, uint64(member))
	if !known {
		p.Number = playerNumber(NextKey(book.tx, numbers))
		numbers.Put(book.tx.Tx, member, book.tx.Place.Server, uint64(p.Number))
		players.Put(book.tx.Tx, p, book.tx.Place.Server, uint64(member))
	}
	return p.Number
}

func (book Ratings) forgetPlayer(member storage.UserID) {
	if p, known := players.Get(book.tx.Tx, book.tx.Place.Server, uint64(member)); known {
		numbers.Put(book.tx.Tx, 0, book.tx.Place.Server, uint64(p.Number))
		players.Delete(book.tx.Tx, book.tx.Place.Server, uint64(member))
	}
}
