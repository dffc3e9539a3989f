package uptime

import (
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"chessbot/storage"
)

const server storage.ServerID = 1

type rig struct {
	*Clock
	t *testing.T
}

func run(t *testing.T, test func(*rig)) {
	synctest.Test(t, func(t *testing.T) {
		store, err := storage.Open(filepath.Join(t.TempDir(), "test.db"))
		r := &rig{New(store), t}
		r.must(err)
		defer func() { r.must(store.Close()) }()
		r.restart()
		test(r)
	})
}

func (r *rig) must(err error) {
	if err != nil {
		r.t.Fatal(err)
	}
}

// restart leaves the stopwatches running, as a crash does.
func (r *rig) restart() {
	r.must(r.store.Flush())
	r.Clock = New(r.store)
	r.must(r.store.View(func(tx *storage.Tx) error { r.Load(tx, 1, tx.Servers(), time.Second); return nil }))
	r.NewSession(0, []storage.ServerID{server})
	r.SetAvailable(server)
	r.SetAvailable(DirectMessages)
}

func (r *rig) work(seconds int) {
	for range seconds {
		time.Sleep(time.Second)
		r.Tick()
	}
}

func (r *rig) want(seconds int, wantRunning bool) {
	r.t.Helper()
	if now, running := r.Now(server); now != storage.Uptime(seconds)*storage.Uptime(time.Second) || running != wantRunning {
		r.t.Errorf("got %v and running %t, want %d s", time.Duration(now), running, seconds)
	}
}

func TestGapsAreNotCounted(t *testing.T) {
	run(t, func(r *rig) {
		r.work(3)
		r.SetConnected(0, false)
		r.work(10)
		r.want(3, false)
		r.SetConnected(0, true)
		r.work(1)
		r.SetUnavailable(server, false)
		r.work(10)
		r.SetAvailable(server)
		time.Sleep(time.Minute) // frozen
		r.want(4, true)
		r.work(1)
		r.want(5, true)
	})
}

func TestACrashCountsUpToTheLastSignOfLife(t *testing.T) {
	run(t, func(r *rig) {
		r.work(5)
		r.NoteAlive(time.Second)
		r.work(2)
		r.NoteAlive(time.Minute)
		r.restart()
		r.want(5, true)
		r.work(9)
		r.restart() // its stopwatch began after the last sign of life, and must not run backwards
		r.want(5, true)
	})
}

func TestAWallClockThatWasAheadChargesNobody(t *testing.T) {
	run(t, func(r *rig) {
		r.must(r.store.Update(func(tx *storage.Tx) error {
			tx.PutAlive(0, 2, time.Now().Add(time.Hour))
			tx.PutPresence(server, storage.Presence{})
			return nil
		}))
		r.restart()
		r.work(2)
		r.NoteAlive(0)
		r.restart()
		r.want(2, true)
	})
}

func TestOnlyARemovedServerExpiresAndOnlyWhileConnected(t *testing.T) {
	run(t, func(r *rig) {
		r.NewSession(0, nil)
		time.Sleep(keptAfterRemoval - time.Second)
		early := r.Expired()
		r.SetConnected(0, false)
		time.Sleep(time.Second)
		disconnected := r.Expired()
		r.SetConnected(0, true)
		if got := r.Expired(); len(early)+len(disconnected) > 0 || !slices.Equal(got, []storage.ServerID{server}) {
			t.Errorf("expired: %v early, %v while disconnected, %v in the end", early, disconnected, got)
		}
	})
}

func TestTimeWithoutWritesIsNotCounted(t *testing.T) {
	w := newWorkingTime(time.Second)
	began, now := w.reading, w.sampled
	w.advance(now.Add(time.Second), false)
	if got := w.advance(now.Add(2*time.Second), true).Sub(began); got != time.Second {
		t.Errorf("got %v", got)
	}
}
