package club

import (
	"slices"

	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/schedule/task"
	"chessbot/storage"
)

// An Obstacle is why an event's games cannot be opened. It is stored.
type Obstacle string

// The obstacles.
const (
	MuteThreads    Obstacle = "mute"     // The bot, or @everyone, may not write in the home's threads.
	NoNewThreads   Obstacle = "no_new"   // The bot may not make a thread there.
	TooManyThreads Obstacle = "too_many" // The server has as many active threads as Discord allows.
)

// obstacles holds, by event, those that its home has been told of and that have not been seen to end.
var obstacles = storage.Table[[]Obstacle]{Name: "event obstacles"}

// TellObstacle tells an event's home why the event waits.
const TellObstacle task.Kind[ObstacleNote] = "tell obstacle"

// An ObstacleNote is the message that says so.
type ObstacleNote struct {
	Event    event.ID `json:"event"`
	Obstacle Obstacle `json:"obstacle"`
	Nonce    string   `json:"nonce"`
}

// MeetObstacle has an event's home told of an obstacle, unless it has been.
func (tx *Tx) MeetObstacle(e event.Event, o Obstacle) {
	if told, _ := obstacles.Get(tx.Tx, tx.Place.Server, uint64(e.ID)); !slices.Contains(told, o) {
		obstacles.Put(tx.Tx, append(told, o), tx.Place.Server, uint64(e.ID))
		tx.Schedule(TellObstacle.New(tx.In(e.Home).Place, ObstacleNote{e.ID, o, NewNonce()}))
	}
}

// clearObstacles notes that some obstacles are over, so that the home is told if they return.
func (tx *Tx) clearObstacles(id event.ID, over ...Obstacle) {
	told, _ := obstacles.Get(tx.Tx, tx.Place.Server, uint64(id))
	if told = slices.DeleteFunc(told, func(o Obstacle) bool { return slices.Contains(over, o) }); len(told) > 0 {
		obstacles.Put(tx.Tx, told, tx.Place.Server, uint64(id))
	} else {
		obstacles.Delete(tx.Tx, tx.Place.Server, uint64(id))
	}
}
