package club

import (
	"iter"

	"chessbot/bot/internal/match"
	"chessbot/storage"
)

// match panics on a damaged record, which fails the transaction as one that storage cannot read does.
func (tx *Tx) match(g *storage.Game) match.Match {
	m, err := match.Of(g, tx.Uptime, tx.Wall)
	if err != nil {
		panic(err)
	}
	return m
}

func (tx *Tx) matchOr(g *storage.Game, missing Refusal) (match.Match, error) {
	if g == nil {
		return match.Match{}, missing
	}
	return tx.match(g), nil
}

// Running returns the game that runs here.
func (tx *Tx) Running() (match.Match, error) {
	return tx.matchOr(tx.Game(tx.Place), Refusal{Reason: NoGame})
}

// Current returns the game that runs here, else the last one.
func (tx *Tx) Current() (match.Match, error) {
	if g := tx.Game(tx.Place); g != nil {
		return tx.match(g), nil
	}
	return tx.matchOr(tx.LastGame(tx.Place), Refusal{Reason: NoGameYet})
}

// Numbered returns the game with an id, if it runs here or has finished anywhere in the server.
func (tx *Tx) Numbered(id storage.GameID) (match.Match, error) {
	g := tx.FinishedGame(tx.Place.Server, id)
	if g == nil {
		g = tx.Game(tx.Place)
	}
	if g != nil && g.ID != id {
		g = nil
	}
	return tx.matchOr(g, Refusal{UnknownGame, uint64(id)})
}

// Matches yields the server's running games: those in which a member sits or is
// invited, or all for member 0. Save none meanwhile.
func (tx *Tx) Matches(member storage.UserID) iter.Seq[match.Match] {
	return func(yield func(match.Match) bool) {
		for g := range tx.RunningGames(tx.Place.Server, member) {
			if !yield(tx.match(g)) {
				return
			}
		}
	}
}

// NameOf returns a member's name in their latest finished game, or "".
func (tx *Tx) NameOf(member storage.UserID) string {
	for id := range tx.History(tx.Place.Server, member) {
		for _, seat := range tx.FinishedGame(tx.Place.Server, id).Seats {
			if seat.Member == member {
				return seat.Name
			}
		}
	}
	return ""
}

// Save stores a running game that has changed, and settles it if it has ended.
func (tx *Tx) Save(m match.Match) {
	if m.Ending != nil && m.Rated && m.Full() {
		tx.settleRated(m)
	}
	tx.PutGame(m.Stored())
	tx.games++
	tx.afterCommit(func() { tx.club.watch(m) })
}

// saveAndShow saves a game, and owes its place the board.
func (tx *Tx) saveAndShow(m match.Match, n Notice) {
	tx.Save(m)
	n.Game = m.ID
	tx.Announce(n)
}
