// Package computer plays the computer's side of a game, and gives hints.
package computer

import (
	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/core/worker"
	"chessbot/bot/internal/feature"
	"chessbot/bot/internal/schedule/task"
)

// Feature is the computer's moves and the hint command.
var Feature = feature.Feature{
	Commands: []*command.Spec{{Name: "hint", Group: command.Playing, Run: requestHint}},
	Buttons:  map[view.Subject]*command.Spec{stepButton: command.Button(pressStep)},
	Views:    view.Hooks{ResultButtons: stepButtons},
	Tasks: []worker.Kind{
		worker.Handle(club.Think, task.InBackground, think),
		worker.Handle(club.PlayComputerMove, task.InQueue, playChosen),
		worker.Handle(giveHint, task.InQueue, sendHint),
	},
}
