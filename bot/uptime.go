package bot

import (
	"slices"
	"sync"
	"time"

	"chessbot/storage"
)

// keptAfterRemoval is how long a server's data outlasts the bot's removal from it.
const keptAfterRemoval = 30 * 24 * time.Hour

// uptime keeps a stopwatch for each server, which runs while its shard is
// connected and it has no outage. Games read no other time, so a gap is charged
// to nobody without any game being rewritten.
//
// Changes are stored with the next commit. To tell when a crash came, each
// connected shard also stores the time, every second while it matters.
type uptime struct {
	store *storage.Store

	mu        sync.Mutex
	shards    shards
	connected map[int]bool
	servers   map[storage.ServerID]*stopwatch
	lastAlive time.Time
}

type stopwatch struct {
	storage.Presence
	available bool
}

func (w *stopwatch) read(at time.Time) storage.Uptime {
	if w.Since.IsZero() {
		return w.Uptime
	}
	return w.Uptime.Add(max(at.Sub(w.Since), 0))
}

func newUptime(store *storage.Store) *uptime {
	return &uptime{store: store, connected: map[int]bool{}, servers: map[storage.ServerID]*stopwatch{}}
}

// load stops, as of their shard's last sign of life, the stopwatches that a crash left running.
func (u *uptime) load(tx *storage.Tx, s shards, servers []storage.ServerID) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.shards = s
	for _, server := range servers {
		if server == served(server) {
			w := &stopwatch{Presence: tx.Presence(server)}
			u.servers[server] = w
			u.sync(server, w, tx.LastAlive(server))
		}
	}
}

// sync starts or stops a stopwatch as the state demands.
func (u *uptime) sync(server storage.ServerID, w *stopwatch, at time.Time) {
	run := w.available && u.connected[server.Shard(u.shards.count)]
	if run == !w.Since.IsZero() {
		return
	}
	w.Uptime, w.Since = w.read(at), time.Time{}
	if run {
		w.Since = at
	}
	u.save(server, w)
}

func (u *uptime) save(server storage.ServerID, w *stopwatch) {
	presence := w.Presence
	u.store.Later(func(tx *storage.Tx) { tx.PutPresence(server, presence) })
}

func (u *uptime) setRemoved(server storage.ServerID, w *stopwatch, removed bool) {
	if removed == !w.Removed.IsZero() {
		return
	}
	if w.Removed = (time.Time{}); removed {
		w.Removed = time.Now()
	}
	u.save(server, w)
}

// now returns a server's uptime, and whether it is advancing.
func (u *uptime) now(server storage.ServerID) (now storage.Uptime, running bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if w := u.servers[served(server)]; w != nil {
		return w.read(time.Now()), !w.Since.IsZero()
	}
	return 0, false
}

// newSession begins with every server unavailable. One that is not listed removed the bot while it was away.
func (u *uptime) newSession(shard int, listed []storage.ServerID) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.connected[shard] = true
	slices.Sort(listed)
	for server, w := range u.servers {
		if server.Shard(u.shards.count) == shard {
			_, member := slices.BinarySearch(listed, server)
			w.available = false
			u.sync(server, w, time.Now())
			u.setRemoved(server, w, !member && !server.Direct())
		}
	}
}

func (u *uptime) setConnected(shard int, connected bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.connected[shard] = connected
	for server, w := range u.servers {
		u.sync(server, w, time.Now())
	}
}

func (u *uptime) stopAll() {
	for _, shard := range u.shards.ids {
		u.setConnected(shard, false)
	}
}

func (u *uptime) setAvailable(server storage.ServerID) { u.set(server, true, false) }

func (u *uptime) setUnavailable(server storage.ServerID, removed bool) { u.set(server, false, removed) }

func (u *uptime) set(server storage.ServerID, available, removed bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	w := u.servers[server]
	if w == nil {
		w = new(stopwatch)
		u.servers[server] = w
	}
	w.available = available
	u.sync(server, w, time.Now())
	u.setRemoved(server, w, removed)
}

// connectedShards returns how many shards are connected, and whether that is all of them.
func (u *uptime) connectedShards() (n int, all bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	for _, connected := range u.connected {
		if connected {
			n++
		}
	}
	return n, n > 0 && n == len(u.shards.ids)
}

// noteAlive has the time stored with the next commit, about once a second at most.
func (u *uptime) noteAlive() {
	u.mu.Lock()
	defer u.mu.Unlock()
	now, count := time.Now(), u.shards.count
	if now.Sub(u.lastAlive) < 900*time.Millisecond {
		return
	}
	u.lastAlive = now
	for shard, connected := range u.connected {
		if connected {
			u.store.Later(func(tx *storage.Tx) { tx.PutAlive(shard, count, now) })
		}
	}
}

// expire deletes the servers that removed the bot long ago, and returns them.
// It waits for a connection, in case the bot has been invited back meanwhile.
func (u *uptime) expire() (gone []storage.ServerID) {
	u.mu.Lock()
	defer u.mu.Unlock()
	for server, w := range u.servers {
		if !w.Removed.IsZero() && time.Since(w.Removed) >= keptAfterRemoval && u.connected[server.Shard(u.shards.count)] {
			delete(u.servers, server)
			u.store.Later(func(tx *storage.Tx) { tx.DeleteServer(server) })
			gone = append(gone, server)
		}
	}
	return gone
}
