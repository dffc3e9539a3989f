// Package club is the only way to change a game or a server's records, whoever
// asks: a member, a timer or the computer. Each use case runs on one transaction,
// and leaves what must follow as tasks. It knows no wording and no Discord.
package club

import (
	"log/slog"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"chessbot/bot/internal/schedule/task"
	"chessbot/storage"
)

// A Clock gives the time by which games go. See package uptime.
type Clock interface {
	Now(storage.ServerID) (now storage.Uptime, running bool)
	NoteAlive(maxAge time.Duration)
}

// A Club serves all servers. It is safe for concurrent use, but only a place's
// own queue may change a game that is running there.
type Club struct {
	Store       *storage.Store
	Clock       Clock
	Channels    Channels
	Tasks       *task.Runner
	Log         *slog.Logger
	Random      func() uint64
	IdleTimeout time.Duration

	// Tables and Hooks are those of the features.
	Tables []Table
	Hooks  []Hooks
	Index  GameIndex
	boards unsentBoards
	memory sync.Map // See Memory.
}

// A Moment is a place and a time there. A move is timed by its arrival, however
// long it then waits, so a transaction is told its moment.
type Moment struct {
	Place  storage.Place
	Wall   time.Time
	Uptime storage.Uptime
}

// Now returns the present moment in a place.
func (c *Club) Now(place storage.Place) Moment {
	now, _ := c.Clock.Now(place.Server)
	return Moment{place, time.Now(), now}
}

// A Tx is a transaction at a moment. It must do nothing slow: no network, drawing or search.
type Tx struct {
	*storage.Tx
	Moment
	// Origin is the request that the next notice answers.
	Origin Origin
	// CatchingUp merges the notices into one board, since the requests that they answer are old.
	CatchingUp bool

	club *Club
	*effects
}

// A effects is what a transaction does to memory once its fate is known.
type effects struct {
	onCommit, onFailure []func()
	// games counts how often a game was saved.
	games int
}

func (s *effects) takeBack(to effects) {
	for _, undo := range slices.Backward(s.onFailure[len(to.onFailure):]) {
		undo()
	}
	*s = to
}

// Update runs a change, and returns when it is on disk and its tasks are with the runner.
func (c *Club) Update(at Moment, change func(*Tx) error) error {
	// So that a crash cannot set the uptime far behind the times that are stored now.
	c.Clock.NoteAlive(900 * time.Millisecond)
	s := new(effects)
	err := c.Store.Update(func(tx *storage.Tx) error { return change(&Tx{Tx: tx, Moment: at, club: c, effects: s}) })
	if err != nil {
		s.takeBack(effects{})
	}
	for _, effect := range s.onCommit {
		effect()
	}
	return err
}

// View reads a snapshot, outside the writer's way. A write in it fails.
func (c *Club) View(at Moment, read func(*Tx) error) error {
	s := new(effects)
	defer s.takeBack(effects{})
	return c.Store.View(func(tx *storage.Tx) error { return read(&Tx{Tx: tx, Moment: at, club: c, effects: s}) })
}

// Try runs a step, and takes back its writes and tasks if it fails.
func (tx *Tx) Try(step func() error) error {
	before, origin := *tx.effects, tx.Origin
	err := tx.Tx.Try(func(*storage.Tx) error { return step() })
	if err != nil {
		tx.takeBack(before)
		tx.Origin = origin
	}
	return err
}

// In returns the same transaction in another channel of the server.
func (tx *Tx) In(channel storage.ChannelID) *Tx {
	there := &Tx{Tx: tx.Tx, Moment: tx.Moment, club: tx.club, effects: tx.effects}
	there.Place.Channel = channel
	return there
}

// ChangedAGame reports whether the transaction has saved a game, or planned one.
func (tx *Tx) ChangedAGame() bool { return tx.games > 0 }

// Schedule stores a task, which is done if the transaction commits.
func (tx *Tx) Schedule(t task.Task) {
	t.Seq = tx.club.Tasks.NextSeq()
	t.Store(tx.Tx)
	tx.afterCommit(func() { tx.club.Tasks.Add(t) })
}

// Done removes a stored task, in the commit of its effect.
func (tx *Tx) Done(t task.Task) { t.Remove(tx.Tx) }

// DoneLater removes a stored task with the next commit, without causing one. After
// a crash the task may be done again, which must be harmless.
func (c *Club) DoneLater(t task.Task) { c.Store.Later(t.Remove) }

// Dice returns a source of chance for one piece of work.
func (c *Club) Dice() *rand.Rand { return rand.New(rand.NewPCG(c.Random(), 0)) }

// ForTasks returns the moment as the task runner takes it.
func (m Moment) ForTasks() task.Moment { return task.Moment{Uptime: m.Uptime, Wall: m.Wall} }

// ServerPlace has the tasks that belong to no channel.
func (tx *Tx) ServerPlace() storage.Place { return storage.Place{Server: tx.Place.Server} }

// Club returns the club that the transaction belongs to.
func (tx *Tx) Club() *Club { return tx.club }

// OnFailure has a change to memory taken back if the transaction, or the step that it is in, fails.
func (tx *Tx) OnFailure(undo func()) { tx.onFailure = append(tx.onFailure, undo) }

// CountAsGame says that the transaction has begun something that needs further posts in its channel, as a game does.
func (tx *Tx) CountAsGame() { tx.games++ }

// afterCommit has an effect run once the transaction is on disk.
func (tx *Tx) afterCommit(effect func()) { tx.onCommit = append(tx.onCommit, effect) }

// Cancel removes the task, stored and waiting, that one with a key would replace.
func (tx *Tx) Cancel(t task.Task) {
	t.Seq = math.MaxUint64
	t.Remove(tx.Tx)
	tx.afterCommit(func() { tx.club.Tasks.Drop(t) })
}
