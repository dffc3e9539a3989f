// Package tournament runs events. Package event below it holds their rules as pure state. This package
// stores that state, plays each game in a thread, and keeps the event's home informed.
package tournament

import (
	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/core/worker"
	"chessbot/bot/internal/feature"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/schedule/task"
)

// These are the subjects of a sign-up's buttons. The id's Game is the event's id. Old messages carry these
// words, so they must stay.
const (
	enterButton    view.Subject = "enter"
	withdrawButton view.Subject = "withdraw"
	ordinaryButton view.Subject = "ordinary-event"
	teamButton     view.Subject = "team" // The id's By is the team.
)

// Feature is the event command, and all that runs an event.
var Feature = feature.Feature{
	Commands: []*command.Spec{{
		Name: "event", Usage: "[new|join|leave|table|season|…]", Group: command.Community,
		NoTypos: true, Verbs: eventVerbs(), Aliases: map[string]command.Alias{"tournament": {}},
		Topics: map[text.Key]string{"page.formats": "swiss roundrobin league arena knockout teams",
			"detail.event": "weekly break grace season bye"},
	}},
	Buttons: map[view.Subject]*command.Spec{
		enterButton: signUpButton(enter), teamButton: signUpButton(enter), withdrawButton: signUpButton(withdraw),
		ordinaryButton: signUpButton(asOrganiser(playOrdinary)),
	},
	Intercepts: map[command.Name]command.Intercept{"status": statusOfEvent},
	Tasks: []worker.Kind{
		worker.Handle(advanceEvent, task.InQueue, advance),
		worker.Handle(sendEventPost, task.InQueue, sendPost),
		worker.Handle(refreshEventPosts, task.InQueue, refreshOutdated),
		worker.Handle(createThread, task.InBackground, makeThread),
		worker.Handle(openEventGame, task.InQueue, openWherePlayable),
		worker.Handle(tellObstacle, task.InQueue, sendObstacle),
		worker.InTx(startArena, func(tx *club.Tx, _ task.Task, id event.ID) error { return startArenaTimer(tx, id) }),
	},
	Tables: []club.Table{
		club.Personal(events, club.AboutEvents, forgetInEvents),
		club.Anonymous(eventGames),
		club.Anonymous(eventBoards),
		club.Anonymous(venues),
		club.Anonymous(livePosts),
		club.Anonymous(obstacles),
		club.Anonymous(seasons),
	},
	Hooks: club.Hooks{
		Load: loadEvents, CheckStart: checkNotABoard, CheckForget: checkNotEntered, MemberRemoved: leaveEvents,
		GameEnded: recordResult, GameCorrected: recordResult, GameMoved: moveBoard, PlaceDeleted: placeDeleted,
	},
	Views: view.Hooks{Label: labelOf},
}
