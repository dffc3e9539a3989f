// Package moderation keeps order: bars and blocks, corrected results, the channels in which the bot may be
// used, and the channel that hears of every result.
package moderation

import (
	"time"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/worker"
	"chessbot/bot/internal/feature"
	"chessbot/bot/internal/schedule/task"
)

type params = []command.Param

// Feature is the commands of moderators, and of members who want to be left alone.
var Feature = feature.Feature{
	Commands: []*command.Spec{
		{
			Name: "block", Usage: "[@member]", Group: command.Moderating, Run: block, NoTypos: true,
			Params: params{command.MemberParam, command.PageParam},
		},
		{Name: "unblock", Usage: "@member", Group: command.Moderating, Run: unblock, NoTypos: true, Params: params{command.MemberParam}},
		{
			Name: "bar", Usage: "[@member] [1d]", Group: command.Moderating, Run: bar, NoTypos: true,
			Params: params{command.MemberParam, command.LengthParam, command.PageParam},
		},
		{Name: "unbar", Usage: "@member", Group: command.Moderating, Run: unbar, NoTypos: true, Params: params{command.MemberParam}},
		{
			Name: "result", Usage: "#id white|black|draw|void", Group: command.Moderating, Run: correct, NoTypos: true,
			Params: params{command.IDParam, command.WordParam("result", "white", "black", "draw", "void")},
		},
	},
	Settings: []command.SettingOf{channelsSetting, resultsSetting},
	Tasks:    []worker.Kind{worker.Handle(postResult, task.InQueue, sendEntry)},
	Tables:   []club.Table{club.Limit(bars, func(until time.Time) time.Time { return until })},
	Hooks:    club.Hooks{CheckMember: checkBar, GameEnded: reportResult, GameCorrected: reportCorrection},
}
