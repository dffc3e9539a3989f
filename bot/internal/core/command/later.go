package command

import (
	"context"
	"sync"

	"chessbot/bot/internal/core/worker"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

// SlowWork is the part of a command that neither a transaction nor a queue may wait for, such as a download
// or a search. It returns the handler that finishes the command, in a transaction of its own. It is not
// stored, so a crash leaves the command unanswered and without effect.
type SlowWork func(context.Context, *worker.Worker) Handler

// These bound the slow work that is under way.
const mostSlowWorkOfAMember, mostSlowWork = 3, 64

// slowWorkers counts each member's slow work.
type slowWorkers struct {
	mu       sync.Mutex
	byMember map[storage.UserID]int
	total    int
}

func (s *slowWorkers) add(member storage.UserID, change int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byMember == nil {
		s.byMember = map[storage.UserID]int{}
	}
	s.byMember[member], s.total = s.byMember[member]+change, s.total+change
	if s.byMember[member] == 0 {
		delete(s.byMember, member)
	}
}

func (s *slowWorkers) hasRoom(member storage.UserID) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.byMember[member] < mostSlowWorkOfAMember && s.total < mostSlowWork
}

// Later leaves the rest of a command to slow work, which begins once the transaction is committed. If the
// handler returns a reply too, the answer after the work takes that one's place.
func (c *Call) Later(work SlowWork) error {
	if !c.Service.slow.hasRoom(c.Member.ID) {
		return text.Refuse("fault.much_under_way")
	}
	c.later = work
	return nil
}

// Begin counts a request's slow work toward the limits. It returns a function that does the work, and
// returns the request that finishes the command.
func (s *Service) Begin(req Request, work SlowWork) func(context.Context, *worker.Worker) Request {
	s.slow.add(req.Member.ID, 1)
	return func(ctx context.Context, w *worker.Worker) Request {
		defer s.slow.add(req.Member.ID, -1)
		req.known, req.resumed = reading{Spec: &Spec{Run: work(ctx, w), OwnWords: true}}, true
		return req
	}
}
