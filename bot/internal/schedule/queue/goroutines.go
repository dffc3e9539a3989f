package queue

import (
	"context"
	"sync"
	"time"
)

// linger is how long a goroutine waits for more work before it ends.
const linger = 200 * time.Millisecond

// A Group runs work side by side, like a sync.WaitGroup, but uses a goroutine again if more work comes
// soon. A move passes through two goroutines, and growing their stacks afresh is a twentieth of its time.
// The zero Group is ready for use.
type Group struct {
	once    sync.Once
	idle    chan func()
	running sync.WaitGroup
}

// Go runs work. A goroutine stops waiting for more once the context ends.
func (g *Group) Go(ctx context.Context, work func()) {
	g.once.Do(func() { g.idle = make(chan func()) })
	select {
	case g.idle <- work:
		return
	default:
	}
	g.running.Go(func() {
		for work != nil {
			work()
			select {
			case work = <-g.idle:
			case <-time.After(linger):
				work = nil
			case <-ctx.Done():
				work = nil
			}
		}
	})
}

// Wait returns when all goroutines have ended.
func (g *Group) Wait() { g.running.Wait() }
