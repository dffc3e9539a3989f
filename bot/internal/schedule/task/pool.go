package task

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"chessbot/storage"
)

// A Pool lets so many pieces of slow work run at once. A free place goes to the
// server that has waited longest since its last turn, and within it to such a
// member. So whoever asks for much delays another by one piece.
type Pool struct {
	mu      sync.Mutex
	size    int
	busy    int
	waiting []*waiter
	turns   uint64
	// lastTurn is forgotten whenever the pool is idle.
	lastTurn map[party]uint64
}

// A party is a member of a server, or with member 0 the server.
type party struct {
	server storage.ServerID
	member storage.UserID
}

type waiter struct {
	party
	admitted chan struct{}
}

// mostRemembered bounds lastTurn in a pool that is never idle.
const mostRemembered = 10_000

// NewPool returns a Pool with a number of places.
func NewPool(size int) *Pool { return &Pool{size: size, lastTurn: map[party]uint64{}} }

// Do runs a task's slow work in its turn, unless the context ends first.
func (p *Pool) Do(ctx context.Context, t Task, work func() error) error {
	w := &waiter{party{t.Place.Server, t.Member}, make(chan struct{})}
	p.change(func() { p.waiting = append(p.waiting, w) })
	defer p.change(func() {
		if at := slices.Index(p.waiting, w); at >= 0 {
			p.waiting = slices.Delete(p.waiting, at, at+1)
		} else {
			p.busy--
		}
	})
	select {
	case <-w.admitted:
		return work()
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Busy reports whether any work is running.
func (p *Pool) Busy() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.busy > 0
}

// change makes an edit under the lock, and then fills the free places.
func (p *Pool) change(edit func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	edit()
	for p.busy < p.size && len(p.waiting) > 0 {
		next := slices.MinFunc(p.waiting, func(a, b *waiter) int {
			return cmp.Or(
				cmp.Compare(p.lastTurn[party{server: a.server}], p.lastTurn[party{server: b.server}]),
				cmp.Compare(p.lastTurn[a.party], p.lastTurn[b.party]))
		})
		p.waiting = slices.DeleteFunc(p.waiting, func(w *waiter) bool { return w == next })
		p.busy++
		p.turns++
		p.lastTurn[party{server: next.server}], p.lastTurn[next.party] = p.turns, p.turns
		close(next.admitted)
	}
	if p.busy == 0 || len(p.lastTurn) > mostRemembered {
		clear(p.lastTurn)
	}
}
