package command

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"chessbot/bot/internal/match"
	"chessbot/bot/internal/rating"
	"chessbot/bot/internal/text"
	"chessbot/chess"
	"chessbot/storage"
)

const (
	dailyRatedGames = 10 // for each pair, so that two friends cannot farm a rating
	leaderboardSize = 20
)

func (c *call) checkDailyCap(a, b storage.UserID) error {
	if c.tx.RatedGames(c.Place.Server, a, b, c.At) >= dailyRatedGames {
		return refuse("start.daily_cap", "Limit", dailyRatedGames)
	}
	return nil
}

// countRated counts a game as it begins, so that games side by side cannot pass the cap.
func (c *call) countRated(a, b storage.UserID) error {
	if err := c.checkDailyCap(a, b); err != nil {
		return err
	}
	c.tx.PutRatedGames(c.Place.Server, a, b, c.At, c.tx.RatedGames(c.Place.Server, a, b, c.At)+1)
	return nil
}

// settleRated updates both ratings, or gives a game that does not count back to the daily cap.
func (c *call) settleRated(m match.Match) {
	server, white, black := c.Place.Server, m.Seats[chess.White].Member, m.Seats[chess.Black].Member
	if !m.Counts() {
		if begun := c.tx.RatedGames(server, white, black, m.Date); begun > 0 {
			c.tx.PutRatedGames(server, white, black, m.Date, begun-1)
		}
		return
	}
	members := [2]storage.Member{c.tx.Member(server, white), c.tx.Member(server, black)}
	before := [2]rating.Rating{glicko(members[0], m.Rules()), glicko(members[1], m.Rules())}
	for side := range chess.Color(2) {
		member := members[side]
		if member.Ratings == nil {
			member.Ratings = map[chess.Rules]storage.Rating{}
		}
		r, points := member.Ratings[m.Rules()], 0.0
		switch m.Ending.Result {
		case side.Wins():
			r.Wins, points = r.Wins+1, 1
		case chess.Draw:
			r.Draws, points = r.Draws+1, 0.5
		default:
			r.Losses++
		}
		after := before[side].After(rating.Game{Opponent: before[side.Other()], Points: points})
		r.Value, r.Deviation, r.Volatility, r.Provisional = after.Value, after.Deviation, after.Volatility, after.Provisional()
		member.Ratings[m.Rules()] = r
		c.tx.PutMember(server, m.Seats[side].Member, member)
		m.Ending.Ratings[side] = storage.RatingChange{Before: before[side].Value, After: r.Value, Provisional: r.Provisional}
	}
}

func glicko(m storage.Member, rules chess.Rules) rating.Rating {
	if r, ok := m.Ratings[rules]; ok {
		return rating.Rating{Value: r.Value, Deviation: r.Deviation, Volatility: r.Volatility}
	}
	return rating.Initial()
}

func showRating(c *call) (*Reply, error) {
	member, rest := c.subject()
	if len(rest) > 0 {
		return nil, c.unknownArgument(rest[0])
	}
	ratings := c.tx.Member(c.Place.Server, member).Ratings
	if len(ratings) == 0 {
		return c.say(text.M("rating.none", "Player", c.mention(member))), nil
	}
	r := c.say(text.M("rating.title", "Player", c.mention(member)))
	for _, rules := range slices.Sorted(maps.Keys(ratings)) {
		addRating(r, text.Raw(rules.String()), ratings[rules])
	}
	return r, nil
}

// subject returns the member whom the first argument names, else the author, and the other arguments.
func (c *call) subject() (storage.UserID, []string) {
	if member, ok := parseMention(c.firstArg()); ok {
		return member, c.args[1:]
	}
	return c.Member.ID, c.args
}

func leaderboard(c *call) (*Reply, error) {
	rules := chess.Capture
	if len(c.args) > 0 && rules.UnmarshalText([]byte(c.args[0])) != nil {
		return nil, c.unknownArgument(c.args[0])
	}
	r, place := c.say(text.M("rating.leaderboard", "Rules", rules)), 0
	for member, standing := range c.tx.Ranking(c.Place.Server, rules) {
		if place++; place > leaderboardSize {
			break
		}
		addRating(r, text.Join[any](". ", strconv.Itoa(place), c.mention(member)), standing)
	}
	if place == 0 {
		return c.say(text.M("rating.nobody", "Rules", rules)), nil
	}
	return r, nil
}

func addRating(r *Reply, who text.Message, standing storage.Rating) {
	r.lines = append(r.lines, text.M("rating.entry", "Who", who, "Rating", ratingFigure(standing.Value, standing.Provisional),
		"Wins", standing.Wins, "Draws", standing.Draws, "Losses", standing.Losses))
	if standing.Provisional {
		r.notes = []text.Message{text.M("rating.provisional")}
	}
}

func ratingFigure(value float64, provisional bool) string {
	if provisional {
		return strconv.Itoa(rounded(value)) + "?"
	}
	return strconv.Itoa(rounded(value))
}

func rounded(value float64) int { return int(math.Round(value)) }
