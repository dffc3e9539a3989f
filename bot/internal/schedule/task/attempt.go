package task

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"chessbot/storage"
)

// A Moment is a time by both of the clocks that a task can wait for.
type Moment struct {
	Uptime storage.Uptime
	Wall   time.Time
}

// An attempt is one run of a task's work in its queue. The work's context carries it.
type attempt struct {
	asOf    Moment
	release func()
}

type attemptKey struct{}

// AsOf returns the moment as of which work in a queue must act. Every command that arrived before that
// moment has been served, and a later one may still be waiting. So a deadline that is judged as of this
// moment overtakes no command. It reports false for work in the background.
func AsOf(ctx context.Context) (Moment, bool) {
	a, inQueue := ctx.Value(attemptKey{}).(attempt)
	return a.asOf, inQueue
}

// Detach lets the queue go on while the rest of the calling task's work runs. From then on the work must
// not change a game. The task stays pending until its work returns, and a task that replaces it waits for
// that. Outside a queue's task, Detach does nothing.
func Detach(ctx context.Context) {
	if a, inQueue := ctx.Value(attemptKey{}).(attempt); inQueue {
		a.release()
	}
}

// Again is what work returns in order to be run again after a pause. Waiting is not a failure, so it is
// not logged and the pause does not grow.
type Again time.Duration

func (a Again) Error() string { return "the task waits for " + time.Duration(a).String() }

// WaitUntil returns Again if a time is still to come, and else nil.
func WaitUntil(t time.Time) error {
	if left := time.Until(t); left > 0 {
		return Again(left)
	}
	return nil
}

// doInQueue makes one attempt, and returns when the work has returned or detached itself.
func (r *Runner) doInQueue(e *entry, asOf Moment) {
	released := make(chan struct{})
	var once sync.Once
	release := func() { once.Do(func() { close(released) }) }
	ctx := context.WithValue(r.Finishing, attemptKey{}, attempt{asOf, release})
	r.background.Go(r.Running, func() {
		defer release()
		r.conclude(ctx, e, r.work(ctx, e.Task))
	})
	<-released
}

// work turns a panic into an error, so that it costs one attempt and no more.
func (r *Runner) work(ctx context.Context, t Task) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic, please report it: %v\n%s", cause, debug.Stack())
		}
	}()
	h, known := r.kinds[t.Kind]
	if !known {
		return fmt.Errorf("this release has no task %q", t.Kind)
	}
	return h.work(ctx, t)
}

// conclude ends an attempt. A task that has failed waits for its pause, and holds up no other.
func (r *Runner) conclude(ctx context.Context, e *entry, err error) {
	now, running := r.Now(e.Place.Server)
	r.mu.Lock()
	defer r.mu.Unlock()
	e.running = false
	if err == nil || e.replaced {
		r.remove(e)
		if a := r.agenda(e.Place); a != nil && e.replaced && running {
			r.wake(e.Place, a, now) // The task that replaced this one has waited for it.
		}
		return
	}
	pause, waits := errors.AsType[Again](err)
	if !waits {
		pause = Again(min(firstPause<<min(e.failures, 10), longestPause))
		e.failures++
	}
	if !waits && ctx.Err() == nil {
		r.Log.Error("a task failed, and will be tried again",
			"task", e.Kind, "channel", e.Place.Channel, "pause", time.Duration(pause), "error", err)
	}
	if e.cancel != nil {
		e.cancel()
	}
	e.retryAt, e.cancel = time.Now().Add(time.Duration(pause)), nil
	r.changed.Broadcast()
}
