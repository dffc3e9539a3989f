package tournament

import (
	"slices"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/schedule/task"
	"chessbot/storage"
)

// An obstacle is why an event's games cannot be opened. It is stored.
type obstacle string

// The obstacles.
const (
	muteThreads    obstacle = "mute"     // The bot, or @everyone, may not write in the home's threads.
	noNewThreads   obstacle = "no_new"   // The bot may not make a thread there.
	tooManyThreads obstacle = "too_many" // The server has as many active threads as Discord allows.
)

// obstacles holds, by event, those that its home has been told of and that have not been seen to end.
var obstacles = storage.Table[[]obstacle]{Name: "event obstacles"}

// tellObstacle tells an event's home why the event waits.
const tellObstacle task.Kind[obstacleNote] = "tell obstacle"

// An obstacleNote is the message that says so.
type obstacleNote struct {
	Event    event.ID `json:"event"`
	Obstacle obstacle `json:"obstacle"`
	Nonce    string   `json:"nonce"`
}

// meetObstacle has an event's home told of an obstacle, unless it has been.
func meetObstacle(tx *club.Tx, e event.Event, o obstacle) {
	if told, _ := obstacles.Get(tx.Tx, tx.Place.Server, uint64(e.ID)); !slices.Contains(told, o) {
		obstacles.Put(tx.Tx, append(told, o), tx.Place.Server, uint64(e.ID))
		tx.Schedule(tellObstacle.New(tx.In(e.Home).Place, obstacleNote{e.ID, o, club.NewNonce()}))
	}
}

// clearObstacles notes that some obstacles are over, so that the home is told if they return.
func clearObstacles(tx *club.Tx, id event.ID, over ...obstacle) {
	told, _ := obstacles.Get(tx.Tx, tx.Place.Server, uint64(id))
	if told = slices.DeleteFunc(told, func(o obstacle) bool { return slices.Contains(over, o) }); len(told) > 0 {
		obstacles.Put(tx.Tx, told, tx.Place.Server, uint64(id))
	} else {
		obstacles.Delete(tx.Tx, tx.Place.Server, uint64(id))
	}
}
