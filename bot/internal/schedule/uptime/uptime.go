// Package uptime keeps a stopwatch for each server, which runs only while the bot
// serves it: its shard is connected, it has no outage, the process is not frozen
// and the store takes writes. Games read no other time, so a gap is charged to
// nobody without any game being rewritten.
//
// A stopwatch is stored when it starts or stops, with the next commit. To tell
// when a crash came, each connected shard also stores signs of life.
package uptime

import (
	"slices"
	"sync"
	"time"

	"chessbot/storage"
)

// keptAfterRemoval is how long a server's data outlasts the bot's removal from it.
const keptAfterRemoval = 30 * 24 * time.Hour

// DirectMessages stands for all DMs, which come and go together, with shard 0.
var DirectMessages = storage.DirectServer(0)

// Group returns the server whose stopwatch another shares.
func Group(server storage.ServerID) storage.ServerID {
	if server.Direct() {
		return DirectMessages
	}
	return server
}

// A Clock holds the stopwatches. It is safe for concurrent use.
type Clock struct {
	store *storage.Store

	mu         sync.Mutex
	working    workingTime
	shardCount int
	connected  map[int]bool
	servers    map[storage.ServerID]*stopwatch
	lastAlive  time.Time
}

type stopwatch struct {
	storage.Presence // The Since of this Presence is in working time.
	available        bool
}

func (w *stopwatch) read(at time.Time) storage.Uptime {
	if w.Since.IsZero() {
		return w.Uptime
	}
	return w.Uptime.Add(max(at.Sub(w.Since), 0))
}

// New returns a Clock on which nothing runs. Call Load before all else.
func New(store *storage.Store) *Clock {
	return &Clock{store: store, shardCount: 1, connected: map[int]bool{}, servers: map[storage.ServerID]*stopwatch{}}
}

// Load reads the servers' stopwatches. One that a crash left running stops as of
// its shard's last sign of life. From now on the caller must call Tick at the
// interval: a much longer silence is taken for a frozen process.
func (c *Clock) Load(tx *storage.Tx, shardCount int, servers []storage.ServerID, tick time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.shardCount, c.working = shardCount, newWorkingTime(tick)
	c.working.notBefore(tx.LastAlive(DirectMessages))
	for _, server := range servers {
		if server == Group(server) {
			w, alive := &stopwatch{Presence: tx.Presence(server)}, tx.LastAlive(server)
			c.servers[server] = w
			c.working.notBefore(alive)
			c.sync(server, w, alive)
		}
	}
}

// Tick shows that the process is running.
func (c *Clock) Tick() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.now()
}

func (c *Clock) now() time.Time { return c.working.advance(time.Now(), c.store.Err() == nil) }

// Now returns a server's uptime, and whether it is advancing.
func (c *Clock) Now(server storage.ServerID) (now storage.Uptime, running bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	w := c.servers[Group(server)]
	if w == nil {
		return 0, false
	}
	return w.read(c.now()), !w.Since.IsZero() && c.store.Err() == nil
}

// sync starts or stops a stopwatch as the state demands.
func (c *Clock) sync(server storage.ServerID, w *stopwatch, at time.Time) {
	run := w.available && c.connected[server.Shard(c.shardCount)]
	if run == !w.Since.IsZero() {
		return
	}
	w.Uptime, w.Since = w.read(at), time.Time{}
	if run {
		w.Since = at
	}
	c.save(server, w)
}

func (c *Clock) save(server storage.ServerID, w *stopwatch) {
	presence := w.Presence
	c.store.Later(func(tx *storage.Tx) { tx.PutPresence(server, presence) })
}

func (c *Clock) setRemoved(server storage.ServerID, w *stopwatch, removed bool) {
	if removed == !w.Removed.IsZero() {
		return
	}
	w.Removed = time.Time{}
	if removed {
		w.Removed = time.Now()
	}
	c.save(server, w)
}

// NewSession begins with every server of a shard unavailable. One that is not
// listed removed the bot while it was away.
func (c *Clock) NewSession(shard int, listed []storage.ServerID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.connected[shard] = true
	listed, now := slices.Sorted(slices.Values(listed)), c.now()
	for server, w := range c.servers {
		if server.Shard(c.shardCount) == shard {
			_, member := slices.BinarySearch(listed, server)
			w.available = false
			c.sync(server, w, now)
			c.setRemoved(server, w, !member && !server.Direct())
		}
	}
}

// SetConnected starts or stops the stopwatches of a shard's available servers.
func (c *Clock) SetConnected(shard int, connected bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.connected[shard] = connected
	now := c.now()
	for server, w := range c.servers {
		c.sync(server, w, now)
	}
}

// Disconnect stops every stopwatch.
func (c *Clock) Disconnect() {
	c.mu.Lock()
	defer c.mu.Unlock()
	clear(c.connected)
	now := c.now()
	for server, w := range c.servers {
		c.sync(server, w, now)
	}
}

// Connected returns how many shards are.
func (c *Clock) Connected() (shards int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, connected := range c.connected {
		if connected {
			shards++
		}
	}
	return shards
}

// SetAvailable says that a server has come, or come back.
func (c *Clock) SetAvailable(server storage.ServerID) { c.set(server, true, false) }

// SetUnavailable says that a server has an outage, or has removed the bot.
func (c *Clock) SetUnavailable(server storage.ServerID, removed bool) { c.set(server, false, removed) }

func (c *Clock) set(server storage.ServerID, available, removed bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	w := c.servers[server]
	if w == nil {
		w = new(stopwatch)
		c.servers[server] = w
	}
	w.available = available
	c.sync(server, w, c.now())
	c.setRemoved(server, w, removed)
}

// NoteAlive has a sign of life stored with the next commit, unless the last is
// younger than maxAge. After a crash, the time since then is charged to nobody.
func (c *Clock) NoteAlive(maxAge time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	now, count := c.now(), c.shardCount
	if now.Sub(c.lastAlive) < maxAge {
		return
	}
	c.lastAlive = now
	for shard, connected := range c.connected {
		if connected {
			c.store.Later(func(tx *storage.Tx) { tx.PutAlive(shard, count, now) })
		}
	}
}

// Expired returns the servers that removed the bot long ago. It waits for a
// connection, in case the bot has been invited back meanwhile.
func (c *Clock) Expired() (servers []storage.ServerID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for server, w := range c.servers {
		if !w.Removed.IsZero() && time.Since(w.Removed) >= keptAfterRemoval && c.connected[server.Shard(c.shardCount)] {
			servers = append(servers, server)
		}
	}
	return servers
}

// Drop lets go of an expired server whose data is deleted.
func (c *Clock) Drop(server storage.ServerID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if w := c.servers[server]; w != nil && !w.available {
		delete(c.servers, server)
	}
}
