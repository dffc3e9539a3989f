package records

import (
	"slices"
	"strings"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/options"
	"chessbot/bot/internal/core/view"
	"chessbot/storage"
)

func history(c *command.Call) (*view.Reply, error) {
	if command.Arg[bool](c, "all") {
		return historyOfAll(c)
	}
	member, asked := command.ArgOr(c, "member", c.Member.ID), "history"
	if opponent := command.Arg[storage.UserID](c, "opponent"); opponent != 0 {
		games := slices.Collect(command.Where(c.Tx.Meetings(member, opponent), c.MayListGame))
		page, err := view.PageOf(slices.Values(games), command.ArgOr(c, "page", 1))
		return meetingsReply(c.Scene, page, member, opponent, club.Record(member, games)), err
	}
	if member != c.Member.ID {
		asked += " @member"
	}
	page, err := view.PageOf(command.Where(c.Tx.GamesOf(member), c.MayListGame), command.ArgOr(c, "page", 1))
	if err != nil {
		return nil, err
	}
	return historyReply(c.Scene, page, member, asked), nil
}

func historyOfAll(c *command.Call) (*view.Reply, error) {
	page, err := view.PageOf(command.Where(c.Tx.Archive(), c.MayListGame), command.ArgOr(c, "page", 1))
	return latestReply(c.Scene, page), err
}

func showRating(c *command.Call) (*view.Reply, error) {
	return ratingsReply(c.Scene, command.ArgOr(c, "member", c.Member.ID)), nil
}

func leaderboard(c *command.Call) (*view.Reply, error) {
	usual := options.Set{}.WithDefaults(c.Scene.Settings.Defaults)
	rules, typed := usual.Rules, command.Arg[string](c, "rules")
	switch {
	case strings.TrimSuffix(command.Keyword(c, "rules"), "s") == "puzzle":
		return puzzleLeaderboard(c.Scene, c.Member.ID, command.ArgOr(c, "page", 1))
	case strings.TrimSuffix(command.Keyword(c, "rules"), "s") == "streak":
		return streakLeaderboard(c.Scene, c.Member.ID, command.ArgOr(c, "page", 1))
	case typed != "" && rules.UnmarshalText([]byte(typed)) != nil:
		return nil, c.Spec.UnknownArgument(typed)
	case typed == "" && !usual.Has(options.RulesSlot):
		rules = c.Tx.Ratings().MostRated()
	}
	return leaderboardReply(c.Scene, rules, c.Member.ID, command.ArgOr(c, "page", 1))
}
