package queue

import (
	"context"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"chessbot/storage"
)

const (
	// Reading every channel's history at once would take hundreds of megabytes.
	catchUpWorkers = 4
	// catchUpPatience keeps a stalled channel from holding a worker.
	catchUpPatience = time.Second
)

// A CatchUpRunner has idle places catch up in the background, within a budget. A place
// in which something happens does not wait for it.
type CatchUpRunner struct {
	lanes  *Queues
	budget *rate.Limiter
	wake   chan struct{}

	mu             sync.Mutex
	urgent, others []storage.Place
}

// NewCatchUpRunner returns one that takes a token of the budget for each place.
func NewCatchUpRunner(lanes *Queues, budget *rate.Limiter) *CatchUpRunner {
	return &CatchUpRunner{lanes: lanes, budget: budget, wake: make(chan struct{}, catchUpWorkers)}
}

// Add lists places that have fallen behind. The urgent ones go before all others.
func (s *CatchUpRunner) Add(urgent, others []storage.Place) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.urgent, s.others = append(s.urgent, urgent...), append(s.others, others...)
	for range catchUpWorkers {
		select {
		case s.wake <- struct{}{}:
		default:
		}
	}
}

// next returns the first place that is still behind, and takes it off its list if asked to.
func (s *CatchUpRunner) next(take bool) (place storage.Place, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, list := range []*[]storage.Place{&s.urgent, &s.others} {
		for len(*list) > 0 {
			place = (*list)[0]
			behind := s.lanes.needsCatchUp(place)
			if take || !behind {
				*list = (*list)[1:]
			}
			if behind {
				return place, true
			}
		}
		*list = nil
	}
	return storage.Place{}, false
}

// Run sweeps until the context ends.
func (s *CatchUpRunner) Run(ctx context.Context) {
	var workers sync.WaitGroup
	for range catchUpWorkers {
		workers.Go(func() { s.work(ctx) })
	}
	workers.Wait()
}

func (s *CatchUpRunner) work(ctx context.Context) {
	for ctx.Err() == nil {
		var done <-chan struct{} = s.wake
		var patience <-chan time.Time
		// The place is chosen after the wait, during which an urgent one may come.
		place, ok := s.next(false)
		if ok && s.budget.Wait(ctx) == nil {
			place, ok = s.next(true)
		}
		if ok && ctx.Err() == nil {
			// Any job makes a place catch up first.
			done, patience = s.lanes.Run(place, func() {}), time.After(catchUpPatience)
		}
		select {
		case <-done:
		case <-patience:
		case <-ctx.Done():
		}
	}
}
