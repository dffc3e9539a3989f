package bot

import (
	"context"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"chessbot/bot/internal/discord"
	"chessbot/storage"
)

const (
	// Reading every channel's history at once would take hundreds of megabytes.
	sweepWorkers = 4
	// sweepPatience keeps a stalled channel from holding a worker.
	sweepPatience = time.Second
)

// A lagging place has yet to catch up.
type lagging struct {
	place  storage.Place
	urgent bool
}

// A sweeper has idle channels catch up in the background, on half of the request
// budget. A channel in which something happens does not wait for it.
type sweeper struct {
	queues *queues
	budget *rate.Limiter
	wake   chan struct{}

	mu             sync.Mutex
	urgent, others []storage.Place
}

func newSweeper(q *queues, requestsPerSecond int) *sweeper {
	return &sweeper{queues: q, budget: discord.Limiter(float64(requestsPerSecond) / 2), wake: make(chan struct{}, sweepWorkers)}
}

func (s *sweeper) add(places []lagging) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range places {
		if p.urgent {
			s.urgent = append(s.urgent, p.place)
		} else {
			s.others = append(s.others, p.place)
		}
		select {
		case s.wake <- struct{}{}:
		default:
		}
	}
}

func (s *sweeper) next() (place storage.Place, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, list := range []*[]storage.Place{&s.urgent, &s.others} {
		for len(*list) > 0 {
			if place, *list = (*list)[0], (*list)[1:]; s.queues.hasPrelude(place) {
				return place, true
			}
		}
		*list = nil
	}
	return storage.Place{}, false
}

func (s *sweeper) work(ctx context.Context) {
	for ctx.Err() == nil {
		var done <-chan struct{} = s.wake
		var patience <-chan time.Time
		if place, ok := s.next(); ok && s.budget.Wait(ctx) == nil {
			// Any job makes a channel run its prelude, which is the catching up.
			done, patience = s.queues.run(place, func() {}), time.After(sweepPatience)
		}
		select {
		case <-done:
		case <-patience:
		case <-ctx.Done():
		}
	}
}
