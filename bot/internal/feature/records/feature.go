// Package records shows what members have achieved: their finished games, their ratings and the leaderboards.
package records

import (
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/feature"
	"chessbot/chess"
)

type params = []command.Param

// Feature is the commands that read the archive and the ratings.
var Feature = feature.Feature{
	Commands: []*command.Spec{
		{Name: "rating", Usage: "[@member]", Group: command.Community, Run: showRating, ReadOnly: true,
			Params: params{command.MemberParam}},
		{Name: "stats", Usage: "[@member]", Group: command.Community, Run: showStats, ReadOnly: true, NoTypos: true,
			Params: params{command.MemberParam}},
		{
			Name: "leaderboard", Usage: "[rules|puzzles|streak] [page]", Group: command.Community, Run: leaderboard, ReadOnly: true,
			Params: params{command.WordParam("rules", append(chess.RulesNames(), "puzzles", "streak")...), command.PageParam},
		},
		{
			Name: "history", Usage: "[@member] [@opponent] [page]", Group: command.Community, Run: history, ReadOnly: true,
			Params: params{command.FlagParam("all"), command.MemberParam, {Name: "opponent", Kind: command.Person}, command.PageParam},
		},
	},
}
