// Package task is how anything follows from a commit. A commit changes records and
// leaves tasks; one [Runner] does them, now or when they are due, until they succeed.
//
// A task that is stored outlives the process, and so may be done twice. One that
// can be derived from the records, such as a game's deadline, is not stored.
package task

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"iter"
	"strconv"
	"time"

	"chessbot/storage"
)

// A Task is both outbox and timer. It holds intent, never wording.
type Task struct {
	// Place tells whose queue runs the task.
	Place storage.Place `json:"place"`
	Kind  string        `json:"kind"`
	// A task with a Key replaces an earlier one of the same place, kind and key.
	Key string `json:"key,omitzero"`
	// Seq orders tasks that are due together. The Runner gives it out.
	Seq uint64 `json:"seq"`

	// Due is for what must stand still while the bot is away.
	Due storage.Uptime `json:"due,omitzero"`
	// NotBefore is for what goes by the calendar.
	NotBefore time.Time `json:"not_before,omitzero"`

	// Member is the one on whose behalf it runs.
	Member storage.UserID  `json:"member,omitzero"`
	Args   json.RawMessage `json:"args,omitempty"`

	// decoded holds the arguments of a task that this process has made. Its work must not change them.
	decoded any
}

// A Kind of task takes arguments of type A. Its text is stored, so it is fixed for good.
type Kind[A any] string

// New returns a task of the kind.
func (k Kind[A]) New(place storage.Place, args A) Task {
	encoded, err := json.Marshal(args)
	if err != nil {
		panic(err) // Arguments are plain data.
	}
	return Task{Place: place, Kind: string(k), Args: encoded, decoded: args}
}

// Only returns a task of the kind that replaces any other of it in the place.
func (k Kind[A]) Only(place storage.Place, args A) Task {
	t := k.New(place, args)
	t.Key = "only"
	return t
}

// Keyed is Only for one of several subjects in a place.
func (k Kind[A]) Keyed(place storage.Place, subject uint64, args A) Task {
	t := k.New(place, args)
	t.Key = strconv.FormatUint(subject, 10)
	return t
}

// At returns the task with a due time. Until then, and behind the commands that arrive by then, it waits.
func (t Task) At(due storage.Uptime) Task {
	t.Due = due
	return t
}

// Args returns the arguments of a task of the kind.
func (k Kind[A]) Args(t Task) (args A, err error) {
	if t.Kind != string(k) {
		return args, fmt.Errorf("a task of kind %s is no %s", t.Kind, k)
	}
	if known, ok := t.decoded.(A); ok {
		return known, nil
	}
	return args, json.Unmarshal(t.Args, &args)
}

// Where says where a kind's work runs.
type Where bool

// Work in a queue is done in order, and the place's commands wait for it. Work in
// the background must not change a game, and is cancelled if its task is replaced.
const (
	InQueue      Where = false
	InBackground Where = true
)

// Handle gives a kind its work. Work runs outside any transaction. Before it
// returns nil it must have removed a stored task, best in the commit of its effect.
// After an error or a panic it is run again.
func (k Kind[A]) Handle(r *Runner, where Where, work func(context.Context, Task, A) error) {
	r.kinds[string(k)] = handler{where, func(ctx context.Context, t Task) error {
		args, err := k.Args(t)
		if err != nil {
			return err
		}
		return work(ctx, t, args)
	}}
}

// Table holds the stored tasks by server, channel and slot.
var Table = storage.Table[Task]{Name: "tasks"}

// slot is the same for tasks that replace each other, and for no others.
func (t Task) slot() uint64 {
	if t.Key == "" {
		return t.Seq
	}
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(t.Kind + " " + t.Key)) // A hash never fails.
	return hash.Sum64() | 1<<63
}

// Store puts the task in the table.
func (t Task) Store(tx *storage.Tx) {
	Table.Put(tx, t, t.Place.Server, uint64(t.Place.Channel), t.slot())
}

// Remove takes the task out of the table, unless a later one has replaced it.
func (t Task) Remove(tx *storage.Tx) {
	if !t.Superseded(tx) {
		Table.Delete(tx, t.Place.Server, uint64(t.Place.Channel), t.slot())
	}
}

// Superseded reports whether a later task has replaced this one in the table.
func (t Task) Superseded(tx *storage.Tx) bool { return t.Key != "" && t.Replaces(tx).Seq > t.Seq }

// Stored yields a server's stored tasks.
func Stored(tx *storage.Tx, server storage.ServerID) iter.Seq[Task] {
	return func(yield func(Task) bool) {
		for _, t := range Table.Scan(tx, server) {
			if !yield(t) {
				return
			}
		}
	}
}

// Replaces returns the stored task whose place a task with a Key would take, or the zero Task.
func (t Task) Replaces(tx *storage.Tx) Task {
	stored, _ := Table.Get(tx, t.Place.Server, uint64(t.Place.Channel), t.slot())
	return stored
}
