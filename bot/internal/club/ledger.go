package club

import (
	"time"

	"chessbot/bot/internal/rating"
	"chessbot/chess"
	"chessbot/storage"
)

// The ledger is the ratings' history: every rated game, in order of finishing. It
// knows players only by numbers of its own, so it stays whole when one is forgotten.
var (
	ledger  = storage.Table[entry]{Name: "ledger"}                  // by position, from 1
	players = storage.Table[player]{Name: "players"}                // by member
	numbers = storage.Table[storage.UserID]{Name: "player numbers"} // by number; 0 once forgotten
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
	Before  [2]standing     `json:"before"`
}

// after returns both sides' standings after the game.
func (e entry) after() [2]standing {
	after := e.Before
	if e.Result == chess.NoResult {
		return after
	}
	for side := range chess.Color(2) {
		s, points := &after[side], 0.0
		switch e.Result {
		case side.Wins():
			s.Wins, points = s.Wins+1, 1
		case chess.Draw:
			s.Draws, points = s.Draws+1, 0.5
		default:
			s.Losses++
		}
		r := e.Before[side].glicko().After(rating.Game{Opponent: e.Before[side.Other()].glicko(), Points: points})
		s.Value, s.Deviation, s.Volatility, s.Provisional, s.Played = r.Value, r.Deviation, r.Volatility, r.Provisional(), e.Date
	}
	return after
}

// nextKey returns one more than the highest key of a table whose keys are one number.
func nextKey[T any](tx *Tx, table storage.Table[T]) uint64 {
	for key := range table.ScanBack(tx.Tx, tx.Place.Server) {
		return key[0] + 1
	}
	return 1
}

func (tx *Tx) enter(e entry) (position uint64) {
	position = nextKey(tx, ledger)
	ledger.Put(tx.Tx, e, tx.Place.Server, position)
	return position
}

// enrol returns a member's number, and gives them one if they have none.
func (tx *Tx) enrol(member storage.UserID) playerNumber {
	p, known := players.Get(tx.Tx, tx.Place.Server, uint64(member))
	if !known {
		p.Number = playerNumber(nextKey(tx, numbers))
		numbers.Put(tx.Tx, member, tx.Place.Server, uint64(p.Number))
		players.Put(tx.Tx, p, tx.Place.Server, uint64(member))
	}
	return p.Number
}

func (tx *Tx) forgetPlayer(member storage.UserID) {
	if p, known := players.Get(tx.Tx, tx.Place.Server, uint64(member)); known {
		numbers.Put(tx.Tx, 0, tx.Place.Server, uint64(p.Number))
		players.Delete(tx.Tx, tx.Place.Server, uint64(member))
	}
}
