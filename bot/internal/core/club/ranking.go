package club

import (
	"cmp"
	"iter"
	"slices"

	"chessbot/bot/internal/core/match"
	"chessbot/chess"
	"chessbot/storage"
)

// A Rank is a member's rating as it is today, when absence may have made it provisional.
type Rank struct {
	Member storage.UserID
	storage.Rating
}

// Of returns a member's, under each rule set that they have one for.
func (book Ratings) Of(member storage.UserID) map[chess.Rules]storage.Rating {
	ratings := book.tx.Member(book.tx.Place.Server, member).Ratings
	p, _ := players.Get(book.tx.Tx, book.tx.Place.Server, uint64(member))
	for rules, r := range ratings {
		ratings[rules] = RatingState{r, p.Played[rules]}.today(book.tx.Wall)
	}
	return ratings
}

// Leaders returns the server's rated members from the top, provisional ratings last.
func (book Ratings) Leaders(rules chess.Rules) (ranks []Rank) {
	for member, r := range book.tx.Ranking(book.tx.Place.Server, rules) {
		p, _ := players.Get(book.tx.Tx, book.tx.Place.Server, uint64(member))
		ranks = append(ranks, Rank{member, RatingState{r, p.Played[rules]}.today(book.tx.Wall)})
	}
	return SortRanks(ranks)
}

// SortRanks orders ranks from the top, with provisional ratings last.
func SortRanks(ranks []Rank) []Rank {
	slices.SortStableFunc(ranks, func(a, b Rank) int {
		switch {
		case a.Provisional == b.Provisional:
			return cmp.Compare(b.Value, a.Value)
		case a.Provisional:
			return 1
		}
		return -1
	})
	return ranks
}

// MostRated returns the rules under which the most members have a rating.
func (book Ratings) MostRated() chess.Rules {
	best, most := DefaultRules, 0
	for _, rules := range chess.AllRules() {
		members := 0
		for range book.tx.Ranking(book.tx.Place.Server, rules) {
			members++
		}
		if members > most {
			best, most = rules, members
		}
	}
	return best
}

// RatedLately returns those of a member's latest games that counted, in order of finishing.
func (book Ratings) RatedLately(member storage.UserID) (games []match.Match) {
	const mostRead = 300
	read := 0
	for m := range book.tx.GamesOf(member) {
		if m.Counts() {
			games = append(games, m)
		}
		read++
		if read == mostRead {
			break
		}
	}
	slices.Reverse(games)
	slices.SortStableFunc(games, func(a, b match.Match) int { return a.Ending.Date.Compare(b.Ending.Date) })
	return games
}

// GamesOf yields a member's finished games, newest first.
func (tx *Tx) GamesOf(member storage.UserID) iter.Seq[match.Match] {
	return func(yield func(match.Match) bool) {
		for id := range tx.History(tx.Place.Server, member) {
			if m, err := tx.Numbered(id); err == nil && !yield(m) {
				return
			}
		}
	}
}

// Meetings yields the finished games between two members, newest first.
func (tx *Tx) Meetings(a, b storage.UserID) iter.Seq[match.Match] {
	return func(yield func(match.Match) bool) {
		theirs := slices.Sorted(tx.History(tx.Place.Server, b))
		for id := range tx.History(tx.Place.Server, a) {
			if _, met := slices.BinarySearch(theirs, id); !met || a == b {
				continue
			}
			if m, err := tx.Numbered(id); err == nil && !yield(m) {
				return
			}
		}
	}
}

// Record returns a member's wins, draws and losses in some of their finished games.
func Record(member storage.UserID, games []match.Match) (record storage.Rating) {
	for _, m := range games {
		side, _ := m.SideOf(member)
		one := recordOf(m.Ending.Result, side)
		record.Wins, record.Draws, record.Losses = record.Wins+one.Wins, record.Draws+one.Draws, record.Losses+one.Losses
	}
	return record
}

// lacksDates reports whether the server's ratings are all from format 1, which did not note when they were last played for.
func (book Ratings) lacksDates() bool {
	return NextKey(book.tx, numbers) == 1 && slices.ContainsFunc(chess.AllRules(), func(rules chess.Rules) bool {
		for range book.tx.Ranking(book.tx.Place.Server, rules) {
			return true
		}
		return false
	})
}

// dateRatings finds those dates in the archive.
func (book Ratings) dateRatings() {
	for _, rules := range chess.AllRules() {
		for _, rank := range book.Leaders(rules) {
			book.enrol(rank.Member)
			for m := range book.tx.GamesOf(rank.Member) {
				if m.Counts() && m.Rules() == rules {
					book.putState(rank.Member, rules, RatingState{book.StateOf(rank.Member, rules).Rating, m.Ending.Date.UTC()})
					break
				}
			}
		}
	}
}
