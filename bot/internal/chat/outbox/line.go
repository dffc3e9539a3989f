package outbox

import (
	"context"
	"slices"
	"sync"

	"chessbot/storage"
)

// These bound the replies that wait in a channel. What the bot owes is never dropped, so once mostWaiting
// messages wait, the channel takes no more commands that could add to them.
const (
	mostRepliesToAMember = 20
	mostWaiting          = 200
)

// A slot is a message's place in its channel's line.
type slot struct {
	// urgent messages keep their order among each other, and take the channel before all others.
	urgent bool
	// direct messages answer an interaction, and so use nothing of the channel's budget.
	direct bool
	// member is whom a reply is for, and zero for a message that is owed.
	member   storage.UserID
	admitted bool
	turn     chan struct{} // It is closed on admission.
}

// lines holds each channel's waiting messages in order of arrival. The zero value is empty.
type lines struct {
	mu      sync.Mutex
	waiting map[storage.Place][]*slot
}

// join puts a slot at the end of a line. It reports false for a reply for which there is no room.
func (l *lines) join(place storage.Place, s *slot) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	line := l.waiting[place]
	if s.member != 0 && (len(line) >= mostWaiting || repliesTo(s.member, line) >= mostRepliesToAMember) {
		return false
	}
	if l.waiting == nil {
		l.waiting = map[storage.Place][]*slot{}
	}
	s.turn, l.waiting[place] = make(chan struct{}), append(line, s)
	admit(l.waiting[place])
	return true
}

func repliesTo(member storage.UserID, line []*slot) (count int) {
	for _, s := range line {
		if s.member == member {
			count++
		}
	}
	return count
}

// leave takes a slot out of its line, whether it has had its turn or not.
func (l *lines) leave(place storage.Place, s *slot) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.waiting[place] = slices.DeleteFunc(l.waiting[place], func(other *slot) bool { return other == s })
	admit(l.waiting[place])
	if len(l.waiting[place]) == 0 {
		delete(l.waiting, place)
	}
}

// admit gives their turn to the first urgent message and, unless an urgent one needs the channel, to the
// first of the others. The channel has one request under way at a time, so that its messages keep their order.
func admit(line []*slot) {
	busy := slices.ContainsFunc(line, func(s *slot) bool { return s.admitted && !s.direct })
	for _, urgent := range []bool{true, false} {
		at := slices.IndexFunc(line, func(s *slot) bool { return s.urgent == urgent })
		if at >= 0 && !line[at].admitted && (line[at].direct || !busy) {
			line[at].admitted, busy = true, busy || !line[at].direct
			close(line[at].turn)
		}
	}
}

func (s *slot) wait(ctx context.Context) error {
	select {
	case <-s.turn:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Overloaded reports whether so much is owed in a channel that it must take no more commands for now.
func (o *Outbox) Overloaded(place storage.Place) bool {
	o.lines.mu.Lock()
	defer o.lines.mu.Unlock()
	const nobody = 0
	return repliesTo(nobody, o.lines.waiting[place]) >= mostWaiting
}

func (l *lines) length(place storage.Place) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.waiting[place])
}
