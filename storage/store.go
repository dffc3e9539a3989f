package storage

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	bolt "go.etcd.io/bbolt"
)

// A Store is an open database. It is safe for concurrent use.
type Store struct {
	db *bolt.DB
	// writer holds a token while someone commits.
	writer chan struct{}
	recent recents

	// sound ends when the file is found damaged.
	sound       context.Context
	markDamaged context.CancelCauseFunc

	mu      sync.Mutex
	waiting []*write
	// failure is that of the last commit.
	failure error
}

type write struct {
	change func(*Tx) error
	err    error
	// done is nil if nobody waits for it.
	done chan struct{}
}

// maxRetained bounds the writes of Later that are kept while commits fail.
const maxRetained = 50_000

// The file grows by an eighth at a time, within these bounds.
const leastGrowth, mostGrowth = 32 << 10, 16 << 20

// View reads a snapshot. It does not wait for writers.
func (s *Store) View(read func(*Tx) error) error {
	return s.use(func() error {
		return s.db.View(func(tx *bolt.Tx) error { return (&Tx{bolt: tx, recent: &s.recent}).Try(read) })
	})
}

// Err returns why the store cannot be written: its damage, or the failure of the
// last commit. It is nil again once a commit succeeds.
func (s *Store) Err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return cmp.Or(context.Cause(s.sound), s.failure)
}

// Update runs a change at most once, perhaps on another goroutine, and returns
// when it is on disk. If it fails or panics, nothing of it is stored.
func (s *Store) Update(change func(*Tx) error) error {
	w := &write{change: change, done: make(chan struct{})}
	s.enqueue(w)
	// Whoever finds no commit under way makes one, for all who wait. So a lone
	// write never waits for a timer, and a thousand share one sync.
	select {
	case <-w.done:
	case s.writer <- struct{}{}:
		_ = s.commitWaiting(w) // The write's own err has the result.
	}
	return w.err
}

// Later queues a change for the next commit, ahead of any later Update, without
// causing one. If that commit fails, the change runs again with the next.
func (s *Store) Later(change func(*Tx)) {
	s.enqueue(&write{change: func(tx *Tx) error { change(tx); return nil }})
}

// Flush commits what Later has queued, if anything.
func (s *Store) Flush() error {
	s.writer <- struct{}{}
	return s.commitWaiting(nil)
}

// Close flushes, and releases the file unless it is damaged.
func (s *Store) Close() error {
	if s.sound.Err() != nil {
		return s.Err()
	}
	// The last commit stores the list of free pages, which spares the next start a walk through the whole file.
	s.writer <- struct{}{}
	s.db.NoFreelistSync = false
	s.Later(func(*Tx) {})
	return errors.Join(s.commitWaiting(nil), s.use(s.db.Close))
}

func (s *Store) enqueue(w *write) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.waiting = append(s.waiting, w)
}

// commitWaiting commits all that waits, and gives up the writer's token. It
// does nothing if the caller's own write went out with the previous commit.
func (s *Store) commitWaiting(own *write) error {
	defer func() { <-s.writer }()
	s.mu.Lock()
	group := s.waiting
	if len(group) == 0 || own != nil && !slices.Contains(group, own) {
		s.mu.Unlock()
		return nil
	}
	s.waiting = nil
	s.mu.Unlock()

	err := s.use(func() error { return s.commit(group) })
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failure = err
	var retained []*write
	for _, w := range group {
		if w.done != nil {
			w.err = cmp.Or(err, w.err)
			close(w.done)
		} else if err != nil {
			retained = append(retained, w)
		}
	}
	if len(retained) > 0 {
		s.waiting = append(retained[max(0, len(retained)-maxRetained):], s.waiting...)
	}
	return err
}

// commit does without bolt.DB.Update, whose rollback after a panic would read
// the whole damaged file.
func (s *Store) commit(group []*write) error {
	btx, err := s.db.Begin(true)
	if err != nil {
		return err
	}
	s.db.AllocSize = int(min(max(btx.Size()/8, leastGrowth), mostGrowth))
	tx := &Tx{bolt: btx, recent: &s.recent}
	for _, w := range group {
		tx.undo = tx.undo[:0]
		w.err = tx.Try(w.change)
		if tx.broken != nil {
			return errors.Join(tx.broken, btx.Rollback())
		}
	}
	return btx.Commit()
}
