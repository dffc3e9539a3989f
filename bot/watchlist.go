package bot

import (
	"sync"

	"chessbot/bot/internal/uptime"
	"chessbot/storage"
)

// A watchlist keeps in memory the little about each running game that the handler
// and the timers need. The games themselves stay in the store.
type watchlist struct {
	mu      sync.Mutex
	servers map[storage.ServerID]map[storage.Place]*watched
}

type watched struct {
	summary
	timerQueued, thinking bool
}

type summary struct {
	members       [2]storage.UserID
	parent        storage.ChannelID
	due           storage.Uptime
	computerLevel int  // if it is the computer's move
	hurried       bool // played on a minutes or seconds clock
}

func newWatchlist() *watchlist {
	return &watchlist{servers: map[storage.ServerID]map[storage.Place]*watched{}}
}

func (l *watchlist) put(place storage.Place, s summary) {
	l.mu.Lock()
	defer l.mu.Unlock()
	server := uptime.Group(place.Server)
	if l.servers[server] == nil {
		l.servers[server] = map[storage.Place]*watched{}
	}
	if w := l.servers[server][place]; w != nil {
		w.summary = s
	} else {
		l.servers[server][place] = &watched{summary: s}
	}
}

func (l *watchlist) remove(place storage.Place) {
	l.mu.Lock()
	defer l.mu.Unlock()
	server := uptime.Group(place.Server)
	if delete(l.servers[server], place); len(l.servers[server]) == 0 {
		delete(l.servers, server)
	}
}

func (l *watchlist) removeServer(server storage.ServerID) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.servers, server)
}

// with calls a function on a place's entry, if it has one, under the lock.
func (l *watchlist) with(place storage.Place, use func(*watched)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if w := l.servers[uptime.Group(place.Server)][place]; w != nil {
		use(w)
	}
}

// each is with for all of a server's entries.
func (l *watchlist) each(server storage.ServerID, use func(storage.Place, *watched)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for place, w := range l.servers[server] {
		use(place, w)
	}
}

func (l *watchlist) has(place storage.Place) (running bool) {
	l.with(place, func(*watched) { running = true })
	return running
}

// seats reports whether a member plays in a place, or is invited to.
func (l *watchlist) seats(place storage.Place, member storage.UserID) (seated bool) {
	l.with(place, func(w *watched) { seated = w.members[0] == member || w.members[1] == member })
	return seated
}

func (l *watchlist) inThreadsOf(parent storage.Place) (places []storage.Place) {
	l.each(parent.Server, func(place storage.Place, w *watched) {
		if w.parent == parent.Channel {
			places = append(places, place)
		}
	})
	return places
}

// sizes returns the number of running games in each server that has any.
func (l *watchlist) sizes() map[storage.ServerID]int {
	l.mu.Lock()
	defer l.mu.Unlock()
	sizes := make(map[storage.ServerID]int, len(l.servers))
	for server, games := range l.servers {
		sizes[server] = len(games)
	}
	return sizes
}
