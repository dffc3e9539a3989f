// Package queue runs each place's jobs one at a time, in order of arrival. Places
// do not wait for each other, and an idle one costs nothing.
package queue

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

// A Job is one turn of a place's worker. The bot's own have only Run, and are never refused.
type Job struct {
	ID     storage.MessageID
	Member storage.UserID
	// Priority is set if the member has a seat there.
	Priority bool
	Run      func()
}

// An Admission is what became of a job that was pushed.
type Admission int

// Only a Queued job runs.
const (
	Queued Admission = iota
	// Duplicate means that the same command is waiting already.
	Duplicate
	// Overflowed means that too many commands are waiting.
	Overflowed
	Closed
)

// Queues has a queue and a goroutine for each place, for as long as it has jobs.
type Queues struct {
	running context.Context
	guard   func(run func())

	mu sync.Mutex
	// waiting has each place's jobs, of which the first is running.
	waiting  map[storage.Place][]Job
	catchUps map[storage.Place]func()
	// unfinished are the places whose jobs were dropped or cut short when the context ended.
	unfinished map[storage.Place]bool
	workers    Group
}

// New returns Queues that run each job inside guard. Once the context ends no job
// begins, and those that wait are dropped.
func New(running context.Context, guard func(func())) *Queues {
	return &Queues{
		running: running, guard: guard,
		waiting: map[storage.Place][]Job{}, catchUps: map[storage.Place]func(){}, unfinished: map[storage.Place]bool{},
	}
}

// Push queues a job. It never blocks, so a job may push another to any place.
func (l *Queues) Push(place storage.Place, j Job) Admission {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.running.Err() != nil {
		l.unfinished[place] = true
		return Closed
	}
	jobs := l.waiting[place]
	if admitted := admit(jobs, j); admitted != Queued {
		return admitted
	}
	if len(jobs) == 0 {
		l.workers.Go(l.running, func() { l.work(place) })
	}
	if catchUp, ok := l.catchUps[place]; ok {
		delete(l.catchUps, place)
		jobs = append(jobs, Job{Run: catchUp})
	}
	l.waiting[place] = append(jobs, j)
	return Queued
}

func admit(waiting []Job, j Job) Admission {
	if j.Member == 0 {
		return Queued
	}
	own, watchers := 0, 0
	for _, w := range waiting {
		if w.ID == j.ID {
			return Duplicate
		}
		if w.Member == j.Member {
			own++
		}
		if w.Member != 0 && !w.Priority {
			watchers++
		}
	}
	if own >= maxPerMember || !j.Priority && watchers >= maxOfAllWatchers {
		return Overflowed
	}
	return Queued
}

func (l *Queues) work(place storage.Place) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for len(l.waiting[place]) > 0 && l.running.Err() == nil {
		next := l.waiting[place][0]
		l.mu.Unlock()
		l.guard(next.Run)
		l.mu.Lock()
		l.waiting[place] = slices.Delete(l.waiting[place], 0, 1)
	}
	delete(l.waiting, place)
	if l.running.Err() != nil {
		l.unfinished[place] = true
	}
}

// Run queues a job of the bot's own, and returns a channel that is closed once it
// has run. A job must never wait on it.
func (l *Queues) Run(place storage.Place, work func()) <-chan struct{} {
	done := make(chan struct{})
	l.Push(place, Job{Run: func() {
		defer close(done)
		work()
	}})
	return done
}

// NeedCatchUp has a place catch up after the jobs that wait now, and before any
// later one. Until one is pushed nothing runs; a [CatchUpRunner] sees to idle places.
func (l *Queues) NeedCatchUp(place storage.Place, catchUp func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.catchUps[place] = catchUp
}

// CancelCatchUp takes back a catch-up that has not been queued yet.
func (l *Queues) CancelCatchUp(place storage.Place) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.catchUps, place)
}

// settled reports whether a place has done all that it was given.
func (l *Queues) settled(place storage.Place) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.waiting[place]) == 0 && l.catchUps[place] == nil && !l.unfinished[place]
}

func (l *Queues) needsCatchUp(place storage.Place) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.catchUps[place] != nil
}

// FirstWaiting returns the id of the next member's command in a place, or zero.
func (l *Queues) FirstWaiting(place storage.Place) storage.MessageID {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, j := range l.waiting[place] {
		if j.ID != 0 {
			return j.ID
		}
	}
	return 0
}

// Wait returns when the context has ended and the jobs that had begun are done.
func (l *Queues) Wait() {
	<-l.running.Done()
	l.mu.Lock() // A push that was under way has added its worker by now.
	workers := &l.workers
	l.mu.Unlock()
	workers.Wait()
}
