package view

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/picture"
	"chessbot/chess"
	"chessbot/storage"
)

const leaderboardSize = 20

// Ratings gives a member's rating under each rule set, and their course.
func (s Scene) Ratings(member storage.UserID) *Reply {
	ratings, solver := s.Tx.Ratings(member), s.Tx.Solver(member)
	if len(ratings) == 0 && !solver.HasRating() {
		return s.Say(text.M("rating.none", "Player", s.Mention(member)))
	}
	r := s.Say(text.M("rating.title", "Player", s.nameOf(member)))
	for _, rules := range slices.Sorted(maps.Keys(ratings)) {
		addRating(r, text.Raw(rules.String()), ratings[rules])
	}
	if solver.HasRating() {
		addPuzzleRating(r, text.M("puzzle.puzzles"), solver.Rating)
	}
	if games := s.Tx.RatedLately(member); len(games) >= 2 && !s.CannotAttach {
		var course []picture.Rated
		for _, m := range games {
			side, _ := m.SideOf(member)
			change := m.Ending.Ratings[side]
			course = append(course, picture.Rated{Rules: m.Rules(), Date: m.Ending.Date, Before: change.Before, After: change.After})
		}
		r.files = []file{{name: "rating.png", alt: text.M("rating.graph_alt", "N", len(games)), draw: func() []byte { return picture.Ratings(course) }}}
	}
	return r
}

// Leaderboard gives a page of the server's best ratings under a rule set, and marks the asker's.
func (s Scene) Leaderboard(rules chess.Rules, asker storage.UserID, page int) (*Reply, error) {
	ranks := s.Tx.Leaders(rules)
	if len(ranks) == 0 {
		return s.Say(text.M("rating.nobody", "Rules", rules)), nil
	}
	return s.ranking(ranking{text.M("rating.leaderboard", "Rules", rules), rules.String(), ranks, addRating}, asker, page)
}

func (s Scene) ranking(all ranking, asker storage.UserID, page int) (*Reply, error) {
	p, err := pageOfSize(slices.Values(all.ranks), page, leaderboardSize)
	r := s.Say(all.title)
	for i, rank := range all.ranks {
		if i/leaderboardSize != page-1 && rank.Member != asker {
			continue
		}
		name := s.ShortName(storage.Seat{State: storage.Taken, Member: rank.Member, Name: s.Tx.NameOf(rank.Member)})
		all.add(r, text.Join[any](". ", strconv.Itoa(i+1), name), rank.Rating)
		if last := &r.Lines[len(r.Lines)-1]; rank.Member == asker {
			*last = text.M("rating.own", "Entry", *last)
		}
	}
	r.Notes = append(r.Notes, p.pointer("leaderboard "+all.word)...)
	return r, err
}

func addRating(r *Reply, who text.Message, standing storage.Rating) {
	r.Lines = append(r.Lines, text.M("rating.entry", "Who", who, "Rating", ratingFigure(standing.Value, standing.Provisional),
		"Wins", standing.Wins, "Draws", standing.Draws, "Losses", standing.Losses))
	if standing.Provisional {
		r.Notes = []text.Message{text.M("rating.provisional")}
	}
}

// ratingChanges says what a game did to its players' ratings.
func ratingChanges(m match.Match, name func(storage.Seat) text.Message) text.Message {
	var changes []text.Message
	for side, change := range m.Ending.Ratings {
		if seat := m.Seats[side]; seat.State == storage.Taken {
			figures := fmt.Sprintf("%s (%+d)", ratingFigure(change.After, change.Provisional), rounded(change.After)-rounded(change.Before))
			changes = append(changes, text.Join[any](" ", name(seat), figures))
		}
	}
	return text.M("board.ratings", "Changes", text.Join(", ", changes...))
}

// A ranking is a whole leaderboard.
type ranking struct {
	title text.Message
	word  string // The word after "leaderboard" asks for this one.
	ranks []club.Rank
	add   func(*Reply, text.Message, storage.Rating)
}
