package queue

import (
	"sync"

	"chessbot/storage"
)

// A LastSeen keeps the newest message that the bot has heard in each place, so that a later
// session can tell that it has missed nothing there. The zero LastSeen is ready for use.
type LastSeen struct {
	mu     sync.Mutex
	newest map[storage.Place]storage.MessageID
}

// Note records a message. Whatever it and those before it ask for must be in the place's queue by
// now, as jobs or as a catch-up.
func (h *LastSeen) Note(place storage.Place, id storage.MessageID) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.newest == nil {
		h.newest = map[storage.Place]storage.MessageID{}
	}
	h.newest[place] = max(h.newest[place], id)
}

// TakeSettled returns, and forgets, the messages up to which all has been dealt with.
func (h *LastSeen) TakeSettled(lanes *Queues) map[storage.Place]storage.MessageID {
	h.mu.Lock()
	defer h.mu.Unlock()
	settled := map[storage.Place]storage.MessageID{}
	for place, id := range h.newest {
		if lanes.settled(place) {
			settled[place] = id
			delete(h.newest, place)
		}
	}
	return settled
}
