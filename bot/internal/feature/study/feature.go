// Package study is what members do with a game after it is played: its moves, its PGN, a review and an animation.
package study

import (
	"strconv"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/core/worker"
	"chessbot/bot/internal/feature"
	"chessbot/bot/internal/schedule/task"
)

const animationButton view.Subject = "gif"

var gameParams = []command.Param{command.GameParam}

// Feature is the commands that look at a game.
var Feature = feature.Feature{
	Commands: []*command.Spec{
		{Name: "log", Usage: "[id]", Group: command.Looking, Run: moveLog, ReadOnly: true, NoTypos: true, Params: gameParams},
		{Name: "pgn", Usage: "[id]", Group: command.Looking, Run: showPGN, ReadOnly: true, Params: gameParams},
		{Name: "review", Usage: "[id]", Group: command.Looking, Run: orderReview, Params: gameParams},
		{Name: "gif", Usage: "[id]", Group: command.Looking, Run: orderAnimation, Params: gameParams},
	},
	Buttons: map[view.Subject]*command.Spec{view.Review: forItsGame(orderReview), animationButton: forItsGame(orderAnimation)},
	Tasks: []worker.Kind{
		worker.Handle(promiseReport, task.InQueue, sendPromise),
		worker.Handle(makeReport, task.InBackground, sendReport),
	},
	Hooks: club.Hooks{Load: loadReports},
	Views: view.Hooks{ResultButtons: resultButtons},
}

// forItsGame returns a button that does what a command would, given the id of the button's game.
func forItsGame(run command.Handler) *command.Spec {
	return command.Button(func(c *command.Call) (*view.Reply, error) {
		c.Args = command.Args{"game": strconv.FormatUint(uint64(c.Button.Game), 10)}
		return run(c)
	})
}

func resultButtons(_ view.Scene, m match.Match) []view.Button {
	if m.Play.Plies() == 0 {
		return nil
	}
	return []view.Button{
		view.NewButton(view.ButtonID{Subject: view.Review, Game: m.ID}, "button.review").Secondary(),
		view.NewButton(view.ButtonID{Subject: animationButton, Game: m.ID}, "button.gif").Secondary(),
	}
}
