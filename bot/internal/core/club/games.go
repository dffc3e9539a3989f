package club

import (
	"iter"
	"slices"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

// Match panics on a damaged record, which fails the transaction as one that storage cannot read does.
func (tx *Tx) Match(g *storage.Game) match.Match {
	m, err := match.Of(g, tx.Uptime, tx.Wall)
	if err != nil {
		panic(err)
	}
	if m.Ending == nil {
		earliest, _ := tx.club.boards.earliestTurn(g.Place, tx.Uptime)
		m.TurnBegan = max(m.TurnBegan, earliest)
	}
	if m.Memo.Ledger != 0 { // The ledger has the effect of any correction since.
		e, _ := ledger.Get(tx.Tx, g.Place.Server, m.Memo.Ledger)
		m.Ending.Ratings = shownChanges(m, e.changes())
	}
	return m
}

func (tx *Tx) matchOr(g *storage.Game, missing error) (match.Match, error) {
	if g == nil {
		return match.Match{}, missing
	}
	return tx.Match(g), nil
}

// Running returns the game that runs here.
func (tx *Tx) Running() (match.Match, error) {
	return tx.matchOr(tx.Game(tx.Place), text.Refuse(NoGame))
}

// Current returns the game that runs here, else the last one.
func (tx *Tx) Current() (match.Match, error) {
	if g := tx.Game(tx.Place); g != nil {
		return tx.Match(g), nil
	}
	return tx.matchOr(tx.LastGame(tx.Place), text.Refuse(NoGameYet))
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
	return tx.matchOr(g, text.Refuse(UnknownGame, "N", uint64(id)))
}

// Matches yields the server's running games: those in which a member sits or is
// invited, or all for member 0. Save none meanwhile.
func (tx *Tx) Matches(member storage.UserID) iter.Seq[match.Match] {
	return func(yield func(match.Match) bool) {
		for g := range tx.RunningGames(tx.Place.Server, member) {
			if !yield(tx.Match(g)) {
				return
			}
		}
	}
}

// Archive yields the server's latest finished games: enough for any page that somebody will turn to.
func (tx *Tx) Archive() iter.Seq[match.Match] {
	return func(yield func(match.Match) bool) {
		read := 0
		for g := range tx.FinishedGames(tx.Place.Server) {
			read++
			if read > ArchiveReach || !yield(tx.Match(g)) {
				return
			}
		}
	}
}

// MatchesEverywhere returns a member's running games in all servers, each at its own server's time.
func (tx *Tx) MatchesEverywhere(member storage.UserID) (all []match.Match) {
	for _, place := range tx.club.Index.everywhere(func(l Listing) bool { return l.Has(member) }) {
		there := tx.In(place.Channel)
		there.Moment = tx.club.Now(place)
		if m, err := there.Running(); err == nil {
			all = append(all, m)
		}
	}
	return all
}

// ThreadsOf returns the threads of this channel in which a member plays or is challenged.
func (tx *Tx) ThreadsOf(member storage.UserID) (threads []storage.ChannelID) {
	for _, place := range tx.club.Index.Places(tx.Place.Server,
		func(l Listing) bool { return l.Parent == tx.Place.Channel && l.Has(member) }) {
		threads = append(threads, place.Channel)
	}
	slices.Sort(threads)
	return threads
}

// Examine looks for proof that a side cannot mate in a place's game, outside the writer's way.
func (c *Club) Examine(place storage.Place) (proof match.Proof) {
	var g *storage.Game
	_ = c.Store.View(func(tx *storage.Tx) error { g = tx.Game(place); return nil }) // The change that follows meets the same failure.
	if g == nil {
		return proof
	}
	return match.Examine(g.Play.Position())
}

// NameOf returns a member's name in their latest finished game or puzzle, or "".
func (tx *Tx) NameOf(member storage.UserID) string {
	for id := range tx.History(tx.Place.Server, member) {
		for _, seat := range tx.FinishedGame(tx.Place.Server, id).Seats {
			if seat.Member == member {
				return seat.Name
			}
		}
	}
	for _, h := range tx.club.Hooks {
		if h.NameOf != nil && h.NameOf(tx, member) != "" {
			return h.NameOf(tx, member)
		}
	}
	return ""
}

// Save stores a running game that has changed, and settles it if it has ended.
func (tx *Tx) Save(m match.Match) {
	if m.Ending != nil && m.Rated && m.Full() {
		tx.Ratings().settleRated(m)
	}
	tx.PutGame(m.Stored())
	if m.Ending != nil {
		tx.gameEnded(m)
	}
	tx.games++
	tx.afterCommit(func() { tx.club.indexGame(m) })
}

// gameEnded tells all to whom a stored ending matters.
func (tx *Tx) gameEnded(m match.Match) {
	if m.HasCrowd() {
		tx.Polls().dropPoll(m.Place.Channel)
	}
	tx.tell(m, func(h Hooks) func(*Tx, match.Match) { return h.GameEnded })
}

// SaveAndShow saves a game, and owes its place the board.
func (tx *Tx) SaveAndShow(m match.Match, n Notice) {
	tx.Save(m)
	n.Game, n.Quiet = m.ID, n.Quiet || tx.Access().countPing(m, n)
	n.Began, n.Revision, n.Plies = m.TurnBegan, m.Revision, m.Play.Plies()
	tx.announce(n)
}

// ArchiveReach is how many of a server's latest games a list of all of them reads.
const ArchiveReach = 2000

// ArchiveIsCut reports whether the server has older games than Archive yields.
func (tx *Tx) ArchiveIsCut() bool {
	for m := range tx.Archive() {
		return m.ID > ArchiveReach
	}
	return false
}
