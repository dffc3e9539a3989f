// Package study is what members do with any game, played here or elsewhere: go through it in a viewer, list
// its moves, export it, have it reviewed or animated.
package study

import (
	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/core/worker"
	"chessbot/bot/internal/feature"
	"chessbot/bot/internal/schedule/task"
)

// These are the subjects of the buttons under a game's result. Old messages carry these words, so they must stay.
const (
	animationButton view.Subject = "gif"
	studyButton     view.Subject = "study"
)

// withSourceSpec returns a command that takes a source.
func withSourceSpec(spec command.Spec, use sourceHandler) *command.Spec {
	spec.Usage, spec.Group, spec.OwnWords, spec.Run = "[#id|PGN|link]", command.Looking, true, withSource(use)
	spec.Params = []command.Param{command.GameParam, {Name: "file", Kind: command.File}}
	return &spec
}

// Feature is the commands that take a game from any source, and the viewer.
var Feature = feature.Feature{
	Commands: []*command.Spec{
		withSourceSpec(command.Spec{Name: "study", MessageCommand: "Study this game", NoTypos: true}, openViewer),
		withSourceSpec(command.Spec{Name: "log", ReadOnly: true, NoTypos: true}, showLog),
		withSourceSpec(command.Spec{Name: "pgn", ReadOnly: true}, showPGN),
		withSourceSpec(command.Spec{Name: "review"}, orderReview),
		withSourceSpec(command.Spec{Name: "gif"}, orderAnimation),
	},
	Buttons: buttons(),
	Tasks: []worker.Kind{
		worker.Handle(promiseReport, task.InQueue, sendPromise),
		worker.Handle(makeReport, task.InBackground, sendReport),
		worker.InTx(expireViewer, dropIfLapsed),
	},
	Tables: []club.Table{
		club.Personal(viewersByMember, club.AboutStudies, forgetViewers),
		club.Anonymous(viewers), // forgetViewers removes these with their owner's list.
		club.Anonymous(studiedGames),
		club.Anonymous(sourceUsers),
	},
	Hooks: club.Hooks{Load: loadReports},
	Views: view.Hooks{ResultButtons: resultButtons},
}

func buttons() map[view.Subject]*command.Spec {
	all := map[view.Subject]*command.Spec{
		view.Review: forItsGame(orderReview), animationButton: forItsGame(orderAnimation), studyButton: forItsGame(openViewer),
		reviewButton: command.Button(reviewMainLine), playButton: command.Button(playFromHere), reopenButton: command.Button(reopen),
	}
	for subject, take := range steps {
		all[subject] = command.Button(pressStep(take))
	}
	all[flipButton].OnReply = &command.Spec{Label: "study", Run: replyToViewer, OwnWords: true}
	return all
}

// forItsGame returns a button that does what a command would, given the id of the button's game.
func forItsGame(use sourceHandler) *command.Spec {
	return command.Button(func(c *command.Call) (*view.Reply, error) {
		m, err := c.ReadableGame(c.Button.Game)
		if err != nil {
			return nil, err
		}
		return use(c, ownSource(m))
	})
}

func resultButtons(_ view.Scene, m match.Match) []view.Button {
	if m.Play.Plies() == 0 {
		return nil
	}
	return []view.Button{
		view.NewButton(view.ButtonID{Subject: view.Review, Game: m.ID}, "button.review").Secondary(),
		view.NewButton(view.ButtonID{Subject: animationButton, Game: m.ID}, "button.gif").Secondary(),
		view.NewButton(view.ButtonID{Subject: studyButton, Game: m.ID}, "button.study").Secondary(),
	}
}
