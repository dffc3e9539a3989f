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
	sweepWorkers = 4
	// sweepPatience keeps a stalled channel from holding a worker.
	sweepPatience = time.Second
)

// A Sweeper has idle places catch up in the background, within a budget. A place
// in which something happens does not wait for it.
type Sweeper struct {
	lanes  *Lanes
	budget *rate.Limiter
	wake   chan struct{}

	mu             sync.Mutex
	urgent, others []storage.Place
}

// NewSweeper returns one that takes a token of the budget for each place.
func NewSweeper(lanes *Lanes, budget *rate.Limiter) *Sweeper {
	return &Sweeper{lanes: lanes, budget: budget, wake: make(chan struct{}, sweepWorkers)}
}

// Add lists places that have fallen behind. The urgent ones go before all others.
func (s *Sweeper) Add(urgent, others []storage.Place) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.urgent, s.others = append(s.urgent, urgent...), append(s.others, others...)
	for range sweepWorkers {
		select {
		case s.wake <- struct{}{}:
		default:
		}
	}
}

// next returns the first place that is still behind, and takes it off its list if asked to.
func (s *Sweeper) next(take bool) (place storage.Place, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, list := range []*[]storage.Place{&s.urgent, &s.others} {
		for len(*list) > 0 {
			place = (*list)[0]
			behind := s.lanes.behind(place)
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
func (s *Sweeper) Run(ctx context.Context) {
	var workers sync.WaitGroup
	for range sweepWorkers {
		workers.Go(func() { s.work(ctx) })
	}
	workers.Wait()
}

func (s *Sweeper) work(ctx context.Context) {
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
			done, patience = s.lanes.Run(place, func() {}), time.After(sweepPatience)
		}
		select {
		case <-done:
		case <-patience:
		case <-ctx.Done():
		}
	}
}
