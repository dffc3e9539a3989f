package bot

import (
	"context"
	"slices"
	"sync"

	"chessbot/storage"
)

// How many commands may wait in a channel. Players have their own allowance, so
// that nobody else's flood costs them one.
const (
	maxPerMember     = 20
	maxOfAllWatchers = 200
)

// A job is one turn of a channel's worker. The bot's own have only run.
type job struct {
	id     storage.MessageID
	member storage.UserID
	player bool
	run    func()
}

type admission int

const (
	queued     admission = iota
	duplicate            // the same command is waiting already
	overflowed           // too many are
	closed
)

// queues runs each place's jobs in order, with a goroutine for as long as it has any.
type queues struct {
	running context.Context // once it ends, no job begins
	guard   func(run func())

	mu       sync.Mutex
	waiting  map[storage.Place][]job // the first is running
	preludes map[storage.Place]func()
	workers  sync.WaitGroup
}

func newQueues(running context.Context, guard func(func())) *queues {
	return &queues{running: running, guard: guard, waiting: map[storage.Place][]job{}, preludes: map[storage.Place]func(){}}
}

func (q *queues) push(place storage.Place, j job) admission {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.running.Err() != nil {
		return closed
	}
	jobs := q.waiting[place]
	if admitted := admit(jobs, j); admitted != queued {
		return admitted
	}
	if len(jobs) == 0 {
		q.workers.Go(func() { q.work(place) })
	}
	if prelude, ok := q.preludes[place]; ok {
		delete(q.preludes, place)
		jobs = append(jobs, job{run: prelude})
	}
	q.waiting[place] = append(jobs, j)
	return queued
}

func admit(waiting []job, j job) admission {
	if j.member == 0 {
		return queued
	}
	own, watchers := 0, 0
	for _, w := range waiting {
		if w.id == j.id {
			return duplicate
		}
		if w.member == j.member {
			own++
		}
		if w.member != 0 && !w.player {
			watchers++
		}
	}
	if own >= maxPerMember || !j.player && watchers >= maxOfAllWatchers {
		return overflowed
	}
	return queued
}

func (q *queues) work(place storage.Place) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.waiting[place]) > 0 && q.running.Err() == nil {
		next := q.waiting[place][0]
		q.mu.Unlock()
		q.guard(next.run)
		q.mu.Lock()
		q.waiting[place] = slices.Delete(q.waiting[place], 0, 1)
	}
	delete(q.waiting, place)
}

// run queues a job of the bot's own, and returns a channel that is closed once it has run.
func (q *queues) run(place storage.Place, work func()) <-chan struct{} {
	done := make(chan struct{})
	q.push(place, job{run: func() {
		defer close(done)
		work()
	}})
	return done
}

// setPrelude has something run after the jobs that wait now, and before any later one.
func (q *queues) setPrelude(place storage.Place, prelude func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.preludes[place] = prelude
}

func (q *queues) hasPrelude(place storage.Place) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.preludes[place] != nil
}

// firstWaiting returns the id of the next member's command in a place, or zero.
func (q *queues) firstWaiting(place storage.Place) storage.MessageID {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, j := range q.waiting[place] {
		if j.id != 0 {
			return j.id
		}
	}
	return 0
}

// wait returns when the context has ended and the jobs that had begun are done.
func (q *queues) wait() {
	<-q.running.Done()
	q.mu.Lock() // a push that was under way has added its worker by now
	workers := &q.workers
	q.mu.Unlock()
	workers.Wait()
}
