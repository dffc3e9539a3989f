package task

import (
	"bytes"
	"cmp"
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"chessbot/bot/internal/schedule/queue"
	"chessbot/bot/internal/schedule/uptime"
	"chessbot/storage"
)

// The one retry policy: the pause doubles from the first to the longest, for ever.
// That is six lines of log in the first minute, and one a minute after it.
const firstPause, longestPause = time.Second, time.Minute

// Options are what a Runner works with.
type Options struct {
	Queues *queue.Queues
	Log    *slog.Logger
	// Now returns a server's uptime. While that is not running, none of its tasks is woken.
	Now func(storage.ServerID) (now storage.Uptime, running bool)
	// Running ends work in the background. Finishing, which ends later, ends work in queues.
	Running, Finishing context.Context
}

// A Runner holds every pending task in memory, and does each when it is ready. It
// never touches the store.
type Runner struct {
	Options
	// kinds is filled before any task is added.
	kinds map[string]handler

	mu      sync.Mutex
	changed *sync.Cond
	lastSeq uint64
	// agendas is keyed by uptime.Group.
	agendas    map[storage.ServerID]map[storage.Place]*agenda
	background queue.Group
}

type handler struct {
	where Where
	work  func(context.Context, Task) error
}

type agenda struct {
	entries []*entry
	// woken is set if a job that drains it is waiting in its queue.
	woken bool
	// wokenAt is when that job was pushed. A task that is due later needs another.
	wokenAt Moment
}

// An entry is a task as the Runner holds it.
type entry struct {
	Task
	failures int
	retryAt  time.Time
	running  bool
	// replaced is set if the task was replaced or dropped while it ran in its queue.
	replaced bool
	// cancel is set while the task runs in the background.
	cancel context.CancelFunc
}

// NewRunner returns a Runner without kinds.
func NewRunner(o Options) *Runner {
	r := &Runner{Options: o, kinds: map[string]handler{}, agendas: map[storage.ServerID]map[storage.Place]*agenda{}}
	r.changed = sync.NewCond(&r.mu)
	return r
}

// NextSeq returns a Seq above that of every task so far.
func (r *Runner) NextSeq() uint64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lastSeq++
	return r.lastSeq
}

func (r *Runner) agenda(place storage.Place) *agenda {
	return r.agendas[uptime.Group(place.Server)][place]
}

// Add takes on a task whose commit, if it has one, has succeeded.
func (r *Runner) Add(t Task) {
	t.Seq = cmp.Or(t.Seq, r.NextSeq())
	now, running := r.Now(t.Place.Server)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lastSeq = max(r.lastSeq, t.Seq)
	if old := r.find(t); old != nil {
		if old.Seq > t.Seq || old.cancel != nil && bytes.Equal(old.Args, t.Args) {
			return // That one is newer, or the same and under way.
		}
		r.remove(old)
	}
	group := uptime.Group(t.Place.Server)
	if r.agendas[group] == nil {
		r.agendas[group] = map[storage.Place]*agenda{}
	}
	a := cmp.Or(r.agendas[group][t.Place], &agenda{})
	a.entries, r.agendas[group][t.Place] = append(a.entries, &entry{Task: t}), a
	if running {
		r.wake(t.Place, a, now)
	}
}

// Drop lets go of the task that this one would replace.
func (r *Runner) Drop(t Task) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if old := r.find(t); old != nil {
		r.remove(old)
	}
}

// DropServer lets go of all of a server's tasks.
func (r *Runner) DropServer(server storage.ServerID) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.agendas, server)
}

func (r *Runner) find(t Task) *entry {
	if a := r.agenda(t.Place); a != nil && t.Key != "" {
		for _, e := range a.entries {
			if e.Kind == t.Kind && e.Key == t.Key && !e.replaced {
				return e
			}
		}
	}
	return nil
}

func (r *Runner) remove(e *entry) {
	defer r.changed.Broadcast()
	if e.cancel != nil {
		e.cancel()
	} else if e.running {
		e.replaced = true // It is removed when its work returns.
		return
	}
	a, group := r.agenda(e.Place), uptime.Group(e.Place.Server)
	if a == nil {
		return
	}
	a.entries = slices.DeleteFunc(a.entries, func(other *entry) bool { return other == e })
	if len(a.entries) == 0 {
		delete(r.agendas[group], e.Place)
	}
	if len(r.agendas[group]) == 0 {
		delete(r.agendas, group)
	}
}

// Wake sets going whatever has become ready. Call it at every tick.
func (r *Runner) Wake() {
	r.mu.Lock()
	servers := slices.Collect(maps.Keys(r.agendas))
	r.mu.Unlock()
	for _, server := range servers {
		r.WakeServer(server)
	}
}

// WakeServer is Wake for one server, or for all DMs.
func (r *Runner) WakeServer(server storage.ServerID) {
	now, running := r.Now(server)
	if !running {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for place, a := range r.agendas[uptime.Group(server)] {
		r.wake(place, a, now)
	}
}

// wake puts a place's ready tasks behind the commands that have arrived by now.
func (r *Runner) wake(place storage.Place, a *agenda, uptime storage.Uptime) {
	for _, e := range a.entries {
		if e.Due > uptime {
			continue
		}
		switch now := (Moment{uptime, time.Now()}); {
		case !a.ready(e, now) || r.Running.Err() != nil:
		case r.kinds[e.Kind].where == InBackground:
			ctx, cancel := context.WithCancel(r.Running)
			e.running, e.cancel = true, cancel
			r.background.Go(r.Running, func() { r.conclude(ctx, e, r.work(ctx, e.Task)) })
		case !a.woken || !a.ready(e, a.wokenAt):
			a.woken, a.wokenAt = true, now
			r.Queues.Push(place, queue.Job{Run: func() {
				r.mu.Lock()
				a.woken = false
				r.mu.Unlock()
				r.Drain(place, now)
			}})
		}
	}
}

// Drain does those of a place's queued tasks that were due by a moment, and those that they leave: the
// earliest due first, and then in order. Call it only from that place's queue. Given a command's arrival,
// it lets no later deadline overtake the command.
func (r *Runner) Drain(place storage.Place, by Moment) {
	for r.Finishing.Err() == nil {
		e := r.takeNext(place, by)
		if e == nil {
			return
		}
		r.doInQueue(e, by)
	}
}

// Settle waits until a place has no task but those for later and those that have failed.
func (r *Runner) Settle(place storage.Place) {
	defer context.AfterFunc(r.Running, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.changed.Broadcast()
	})()
	r.mu.Lock()
	defer r.mu.Unlock()
	for r.Running.Err() == nil && r.agenda(place) != nil {
		now, _ := r.Now(place.Server)
		pending := func(e *entry) bool { return e.Due <= now && e.NotBefore.IsZero() && e.retryAt.IsZero() }
		if !slices.ContainsFunc(r.agenda(place).entries, pending) {
			return
		}
		r.wake(place, r.agenda(place), now)
		r.changed.Wait()
	}
}

// Wait returns when Running has ended, and all work with it. The queues must have stopped before.
func (r *Runner) Wait() {
	<-r.Running.Done()
	r.mu.Lock() // A wake that was under way has added its work by now.
	background := &r.background
	r.mu.Unlock()
	background.Wait()
}

// ready reports whether a task may begin as of a moment.
func (a *agenda) ready(e *entry, by Moment) bool {
	if e.Due > by.Uptime || e.running || by.Wall.Before(e.NotBefore) || by.Wall.Before(e.retryAt) {
		return false
	}
	return e.Key == "" || !slices.ContainsFunc(a.entries, func(old *entry) bool {
		return old.replaced && old.Kind == e.Kind && old.Key == e.Key
	})
}

// takeNext marks the first of a place's ready tasks as running, and returns it, or nil.
func (r *Runner) takeNext(place storage.Place, by Moment) (first *entry) {
	r.mu.Lock()
	defer r.mu.Unlock()
	a := r.agenda(place)
	if a == nil {
		return nil
	}
	for _, e := range a.entries {
		earlier := first == nil || cmp.Or(cmp.Compare(e.Due, first.Due), cmp.Compare(e.Seq, first.Seq)) < 0
		if earlier && a.ready(e, by) && r.kinds[e.Kind].where == InQueue {
			first = e
		}
	}
	if first != nil {
		first.running = true
	}
	return first
}
