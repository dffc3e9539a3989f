// Package puzzles gives members puzzles and rates their answers: from the sets, from the server's own
// games, from a review, and one for each day.
package puzzles

import (
	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/core/worker"
	"chessbot/bot/internal/feature"
	"chessbot/bot/internal/schedule/task"
	"chessbot/storage"
)

// These are the subjects of the buttons and menus. Old messages carry these words, so they must stay.
const (
	nextButton  view.Subject = "next"
	dailyButton view.Subject = "daily"  // The id's Game is the day's number.
	retryButton view.Subject = "retry"  // The id's Revision is a ply.
	answerMenu  view.Subject = "answer" // The id's Game is an attempt's token.
)

// Feature is the puzzle commands and the daily puzzle.
var Feature = feature.Feature{
	Commands: []*command.Spec{
		{
			Name: "puzzle", Usage: "[easy|hard] [theme] [capture] | streak", Group: command.Community, Run: showPuzzle, NoTypos: true,
			Params: []command.Param{{Name: "kind", TakesRest: true}},
		},
		{
			Name: "solve", Usage: "Nf3", Group: command.Community, Run: solve, NoTypos: true, Params: []command.Param{command.MoveParam},
			Aliases: map[string]command.Alias{"s": {When: hasOpenPuzzle}},
		},
		{Label: "solve", Run: solveWithoutPrefix, Hears: hearsAnswer, Params: []command.Param{command.MoveParam}},
	},
	Buttons: map[view.Subject]*command.Spec{
		streakButton: command.Button(startStreak), nextButton: command.Button(pressNext), dailyButton: command.Button(pressDaily),
		retryButton: command.Button(pressRetry), answerMenu: command.Button(answerFromMenu),
	},
	Intercepts: map[command.Name]command.Intercept{"move": solveByMove, "hint": hintForPuzzle},
	Settings:   []command.SettingOf{dailySetting},
	Tasks: []worker.Kind{
		worker.Handle(mineGame, task.InBackground, mineOne),
		worker.Handle(startDaily, task.InQueue, beginDay),
		worker.Handle(postDaily, task.InQueue, sendDaily),
	},
	Tables: []club.Table{
		club.ByMember(solvers, club.AboutPuzzles),
		club.ByMember(attempts, club.AboutPuzzles),
		club.ByMember(seen, club.AboutPuzzles),
		club.NamedInKeys(dailySolvers, club.AboutPuzzles),
		club.Anonymous(days),
		club.Anonymous(unmined),
		club.Anonymous(mined),
		club.Anonymous(retries),
	},
	Hooks: club.Hooks{
		Load: loadSolvers, CheckSecret: checkNotAnOpenPuzzle, GameEnded: queueForMining,
		NameOf: func(tx *club.Tx, member storage.UserID) string { return SolverOf(tx, member).Name },
	},
}

// RetryButton returns the button that opens the puzzle which KeepRetry has stored.
func RetryButton(game storage.GameID, ply int) view.Button {
	return view.NewButton(view.ButtonID{Subject: retryButton, Game: game, Revision: ply}, "button.try_again")
}
