package bot

import (
	"cmp"
	"context"
	"sync"
	"time"

	"chessbot/bot/internal/schedule/uptime"
	"chessbot/storage"
)

// A loader takes up what the last run left, one server at a time, while the bot already answers. A server
// in which something happens is loaded at once, so its first answer does not wait for all the others.
type loader struct {
	load func([]storage.ServerID)
	// groups is keyed by uptime.Group, since all DMs come and go together. It never changes.
	groups map[storage.ServerID]*serverGroup
	wanted chan struct{} // It asks for all servers now.
	done   chan struct{} // It is closed when all servers are loaded.
}

type serverGroup struct {
	mu       sync.Mutex
	unloaded []storage.ServerID
	deferred []func()
}

func newLoader(servers []storage.ServerID, load func([]storage.ServerID)) *loader {
	l := &loader{load: load, groups: map[storage.ServerID]*serverGroup{}}
	l.wanted, l.done = make(chan struct{}, 1), make(chan struct{})
	for _, server := range servers {
		g := cmp.Or(l.groups[uptime.Group(server)], new(serverGroup))
		g.unloaded, l.groups[uptime.Group(server)] = append(g.unloaded, server), g
	}
	return l
}

// run loads every server that is left, unless the context ends first.
func (l *loader) run(ctx context.Context) {
	defer close(l.done)
	if len(l.groups) > fewServers {
		select {
		case <-time.After(headStart):
		case <-l.wanted:
		case <-ctx.Done():
		}
	}
	for server := range l.groups {
		if ctx.Err() == nil {
			l.ensure(server)
		}
	}
}

// ensure returns when a server is loaded, and what has waited for that is done.
func (l *loader) ensure(server storage.ServerID) {
	g := l.groups[uptime.Group(server)]
	if g == nil {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.unloaded == nil {
		return
	}
	l.load(g.unloaded)
	for _, step := range g.deferred {
		step()
	}
	g.unloaded, g.deferred = nil, nil
}

// whenLoaded runs a step now if a server is loaded, and else as soon as it is. Steps keep their order.
func (l *loader) whenLoaded(server storage.ServerID, step func()) {
	if g := l.groups[uptime.Group(server)]; g != nil {
		g.mu.Lock()
		defer g.mu.Unlock()
		if g.unloaded != nil {
			g.deferred = append(g.deferred, step)
			return
		}
	}
	step()
}

// headStart is how long Discord's description of the servers, and the first commands, have the processor
// to themselves. No game's time runs until its server is loaded.
const headStart = 300 * time.Millisecond

// fewServers are loaded in a moment, and so without a head start.
const fewServers = 10

// ensureAll returns when all servers are loaded, or the context that run was given has ended.
func (l *loader) ensureAll() {
	select {
	case l.wanted <- struct{}{}:
	default:
	}
	<-l.done
}
