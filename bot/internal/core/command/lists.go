package command

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

func listGames(c *call) (*view.Reply, error) {
	if arg[bool](c, "all") {
		return listAllGames(c)
	}
	rank := func(m match.Match) int {
		if m.WaitsFor(c.Member.ID) {
			return 0
		}
		return 1
	}
	games := slices.Collect(c.tx.Matches(c.Member.ID))
	if c.Place.Server.Direct() {
		games = c.tx.MatchesEverywhere(c.Member.ID)
	}
	slices.SortFunc(games, func(a, b match.Match) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), c.tx.Deadline(a).Compare(c.tx.Deadline(b)), cmp.Compare(a.Place.Channel, b.Place.Channel))
	})
	page, err := view.PageOf(slices.Values(games), argOr(c, "page", 1))
	if err != nil {
		return nil, err
	}
	return c.scene.OwnGames(page, c.Member.ID), nil
}

func listAllGames(c *call) (*view.Reply, error) {
	if !c.Member.Admin {
		return nil, text.Refuse("games.admins_only")
	}
	games := slices.DeleteFunc(slices.SortedStableFunc(c.tx.Matches(0), longestIdleFirst), func(m match.Match) bool { return !c.mayListGame(m) })
	page, err := view.PageOf(slices.Values(games), argOr(c, "page", 1))
	if err != nil {
		return nil, err
	}
	return c.scene.AllGames(page), nil
}

func longestIdleFirst(a, b match.Match) int { return cmp.Compare(a.TurnBegan, b.TurnBegan) }

func history(c *call) (*view.Reply, error) {
	if arg[bool](c, "all") {
		return historyOfAll(c)
	}
	member, command := argOr(c, "member", c.Member.ID), "history"
	if opponent := arg[storage.UserID](c, "opponent"); opponent != 0 {
		games := slices.Collect(where(c.tx.Meetings(member, opponent), c.mayListGame))
		page, err := view.PageOf(slices.Values(games), argOr(c, "page", 1))
		return c.scene.Meetings(page, member, opponent, club.Record(member, games)), err
	}
	if member != c.Member.ID {
		command += " @member"
	}
	page, err := view.PageOf(where(c.tx.GamesOf(member), c.mayListGame), argOr(c, "page", 1))
	if err != nil {
		return nil, err
	}
	return c.scene.History(page, member, command), nil
}

func historyOfAll(c *call) (*view.Reply, error) {
	page, err := view.PageOf(where(c.tx.Archive(), c.mayListGame), argOr(c, "page", 1))
	return c.scene.Latest(page), err
}

func where[T any](all iter.Seq[T], holds func(T) bool) iter.Seq[T] {
	return func(yield func(T) bool) {
		for one := range all {
			if holds(one) && !yield(one) {
				return
			}
		}
	}
}

func showRating(c *call) (*view.Reply, error) {
	return c.scene.Ratings(argOr(c, "member", c.Member.ID)), nil
}

func leaderboard(c *call) (*view.Reply, error) {
	usual := options{}.withDefaults(c.scene.Settings.Defaults)
	rules, typed := usual.Rules, arg[string](c, "rules")
	switch {
	case strings.TrimSuffix(keyword(c, "rules"), "s") == "puzzle":
		return c.scene.PuzzleLeaderboard(c.Member.ID, argOr(c, "page", 1))
	case typed != "" && rules.UnmarshalText([]byte(typed)) != nil:
		return nil, c.cmd.unknownArgument(typed)
	case typed == "" && !usual.has(rulesSlot):
		rules = c.tx.MostRated()
	}
	return c.scene.Leaderboard(rules, c.Member.ID, argOr(c, "page", 1))
}
