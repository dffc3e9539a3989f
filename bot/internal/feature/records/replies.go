package records

import (
	"maps"
	"slices"
	"strconv"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/feature/puzzles"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/picture"
	"chessbot/chess"
	"chessbot/storage"
)

// puzzleLeaderboard gives a page of the best puzzle ratings.
func puzzleLeaderboard(s view.Scene, asker storage.UserID, page int) (*view.Reply, error) {
	ranks := puzzles.PuzzleLeaders(s.Tx)
	if len(ranks) == 0 {
		return s.Say(text.M("puzzle.no_leaders")), nil
	}
	return rankingReply(s, ranking{text.M("puzzle.leaderboard"), "puzzles", ranks, puzzleRating}, asker, page)
}

const leaderboardSize = 20

// ratingsReply gives a member's rating under each rule set, and their course.
func ratingsReply(s view.Scene, member storage.UserID) *view.Reply {
	ratings, solver := s.Tx.Ratings().Of(member), puzzles.SolverOf(s.Tx, member)
	if len(ratings) == 0 && !solver.HasRating() {
		return s.Say(text.M("rating.none", "Player", s.Mention(member)))
	}
	r, provisional := s.Say(text.M("rating.title", "Player", s.NameOf(member))), false
	for _, rules := range slices.Sorted(maps.Keys(ratings)) {
		r.AddLines(gameRating(text.Raw(rules.String()), ratings[rules]))
		provisional = provisional || ratings[rules].Provisional
	}
	if solver.HasRating() {
		r.AddLines(puzzleRating(text.M("puzzle.puzzles"), solver.Rating))
	}
	if provisional {
		r.AddNotes(text.M("rating.provisional"))
	}
	if games := s.Tx.Ratings().RatedLately(member); len(games) >= 2 && !s.CannotAttach {
		r.Attach(ratingGraph(member, games, ratings))
	}
	return r
}

// leaderboardReply gives a page of the server's best ratings under a rule set, and marks the asker's.
func leaderboardReply(s view.Scene, rules chess.Rules, asker storage.UserID, page int) (*view.Reply, error) {
	ranks := s.Tx.Ratings().Leaders(rules)
	if len(ranks) == 0 {
		return s.Say(text.M("rating.nobody", "Rules", rules)), nil
	}
	return rankingReply(s, ranking{text.M("rating.leaderboard", "Rules", rules), rules.String(), ranks, gameRating}, asker, page)
}

func rankingReply(s view.Scene, all ranking, asker storage.UserID, page int) (*view.Reply, error) {
	p, err := view.PageOfSize(slices.Values(all.ranks), page, leaderboardSize)
	r, provisional := s.Say(all.title), false
	for i, rank := range all.ranks {
		if i/leaderboardSize != page-1 && rank.Member != asker {
			continue
		}
		name := s.ShortName(storage.Seat{State: storage.Taken, Member: rank.Member, Name: s.Tx.NameOf(rank.Member)})
		entry := all.entry(text.Join[any](". ", strconv.Itoa(i+1), name), rank.Rating)
		if rank.Member == asker {
			entry = text.M("rating.own", "Entry", entry)
		}
		r.AddLines(entry)
		provisional = provisional || rank.Provisional && all.word != "puzzles"
	}
	if provisional {
		r.AddNotes(text.M("rating.provisional"))
	}
	r.AddNotes(p.Pointer("leaderboard " + all.word)...)
	return r, err
}

// A ranking is a whole leaderboard.
type ranking struct {
	title text.Message
	word  string // The word after "leaderboard" asks for this one.
	ranks []club.Rank
	entry func(who text.Message, r storage.Rating) text.Message
}

func ratingGraph(member storage.UserID, games []match.Match, ratings map[chess.Rules]storage.Rating) view.File {
	name, present := "", map[chess.Rules]string{}
	for rules, r := range ratings {
		present[rules] = view.RatingFigure(r.Value, r.Provisional)
	}
	var course []picture.Rated
	for _, m := range games {
		side, _ := m.SideOf(member)
		change := m.Ending.Ratings[side]
		name = picture.Legible(m.Seats[side].Name, m.Seats[side].Username)
		course = append(course, picture.Rated{Rules: m.Rules(), Date: m.Ending.Date, Before: change.Before, After: change.After})
	}
	return view.File{
		Name: "rating.png", Alt: text.M("rating.graph_alt", "N", len(games)),
		Draw: func() []byte { return picture.Ratings(name, course, present) },
	}
}

func gameRating(who text.Message, r storage.Rating) text.Message {
	return text.M("rating.entry", "Who", who, "Rating", view.RatingFigure(r.Value, r.Provisional),
		"Wins", r.Wins, "Draws", r.Draws, "Losses", r.Losses)
}

func puzzleRating(who text.Message, r storage.Rating) text.Message {
	return text.M("puzzle.entry", "Who", who, "Rating", view.RatingFigure(r.Value, r.Provisional), "Solved", r.Wins,
		"Tried", r.Wins+r.Losses)
}

// streakLeaderboard gives a page of the longest puzzle streaks.
func streakLeaderboard(s view.Scene, asker storage.UserID, page int) (*view.Reply, error) {
	ranks := puzzles.StreakLeaders(s.Tx)
	if len(ranks) == 0 {
		return s.Say(text.M("puzzle.no_streaks")), nil
	}
	entry := func(who text.Message, r storage.Rating) text.Message {
		return text.Join[any](": ", who, strconv.Itoa(int(r.Value)))
	}
	return rankingReply(s, ranking{text.M("puzzle.streak_leaderboard"), "streak", ranks, entry}, asker, page)
}
