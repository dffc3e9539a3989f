package task

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"chessbot/bot/internal/schedule/queue"
	"chessbot/storage"
)

var here = storage.Place{Server: 1, Channel: 2}

// Each notes its word. Some words fail, panic or block.
const quick, slow Kind[string] = "quick", "slow"

type rig struct {
	*Runner
	t     *testing.T
	mu    sync.Mutex
	log   strings.Builder
	done  []string
	began time.Time
	away  bool
}

func run(t *testing.T, test func(*rig)) {
	synctest.Test(t, func(t *testing.T) {
		r := &rig{t: t, began: time.Now()}
		r.Runner = NewRunner(Options{
			Queues: queue.New(t.Context(), func(run func()) { run() }), Log: slog.New(slog.NewTextHandler(&r.log, nil)),
			Running: t.Context(), Finishing: t.Context(),
			Now: func(storage.ServerID) (storage.Uptime, bool) { return storage.Uptime(time.Since(r.began)), !r.away },
		})
		quick.Handle(r.Runner, InQueue, r.work)
		slow.Handle(r.Runner, InBackground, r.work)
		test(r)
	})
}

func (r *rig) work(ctx context.Context, _ Task, word string) error {
	if word == "block" {
		<-ctx.Done()
		word = "cancelled"
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.done = append(r.done, word)
	switch word {
	case "fail":
		return errors.New("no")
	case "panic":
		panic("a bug")
	}
	return nil
}

// after ticks for a while, and wants the words that were noted since the last call.
func (r *rig) after(seconds int, want string) {
	r.t.Helper()
	for range seconds {
		time.Sleep(time.Second)
		r.Wake()
		synctest.Wait()
	}
	synctest.Wait()
	if got := strings.Join(r.done, " "); got != want {
		r.t.Errorf("got %q, want %q", got, want)
	}
	r.done = nil
}

func due(t Task, seconds time.Duration) Task {
	t.Due = storage.Uptime(seconds * time.Second)
	return t
}

// The console has no tick while it waits for the computer's move, which is due as it is added.
func TestATaskThatIsDueNeedsNoTickThoughItsLaneIsBusy(t *testing.T) {
	run(t, func(r *rig) {
		busy := make(chan struct{})
		r.Queues.Run(here, func() { <-busy })
		r.Add(quick.New(here, "early"))
		time.Sleep(time.Second)
		r.Queues.Run(here, func() { _ = r.work(t.Context(), Task{}, "command") })
		r.Add(due(quick.New(here, "late"), 1))
		close(busy)
		r.after(0, "early command late")
	})
}

func TestTasksRunWhenDueAndInOrder(t *testing.T) {
	run(t, func(r *rig) {
		r.away = true
		dated := quick.New(here, "dated")
		dated.NotBefore = r.began.Add(9 * time.Second)
		for _, t := range []Task{dated, due(quick.New(here, "timer"), 1), quick.Only(here, "replaced"), quick.New(here, "a"),
			quick.Only(here, "b")} {
			r.Add(t)
		}
		r.after(2, "")
		r.away = false
		r.after(1, "a b timer")
		r.after(5, "")
		r.after(1, "dated")
		if len(r.agendas) > 0 {
			t.Errorf("still holds %v", r.agendas)
		}
	})
}

func TestADeadlineDoesNotOvertakeAnEarlierCommand(t *testing.T) {
	run(t, func(r *rig) {
		r.Add(due(quick.Only(here, "flag"), 2))
		r.Queues.Run(here, func() {
			time.Sleep(5 * time.Second)
			r.Drain(here, Moment{storage.Uptime(time.Second), time.Now()})
			r.Drop(quick.Only(here, ""))
		})
		r.after(9, "")
	})
}

func TestAFailingTaskBacksOffAndHoldsUpNoOther(t *testing.T) {
	for _, word := range []string{"fail", "panic"} {
		for _, kind := range []Kind[string]{quick, slow} {
			run(t, func(r *rig) {
				r.Add(kind.New(here, word))
				r.after(0, word)
				r.Add(quick.New(here, "next"))
				r.after(0, "next")
				r.after(60, strings.TrimSpace(strings.Repeat(word+" ", 5)))
				r.after(120, word+" "+word)
				if lines := strings.Count(r.log.String(), "\n"); lines != 8 {
					t.Errorf("logged %d lines for 8 attempts", lines)
				}
			})
		}
	}
}

func TestOnlyDifferentWorkCancelsWhatIsUnderWay(t *testing.T) {
	run(t, func(r *rig) {
		r.Add(slow.Only(here, "block"))
		r.Add(slow.Only(here, "block"))
		r.after(2, "")
		r.Add(due(slow.Only(here, "other"), 3))
		r.after(1, "cancelled other")
	})
}

func TestRemovingATaskSparesItsReplacement(t *testing.T) {
	store, err := storage.Open(filepath.Join(t.TempDir(), "test.db"))
	if err != nil {
		t.Fatal(err)
	}
	err = store.Update(func(tx *storage.Tx) error {
		tasks := []Task{quick.Only(here, "old"), quick.Only(here, "new"), quick.New(here, "done")}
		for i := range tasks {
			tasks[i].Seq = uint64(i + 1)
			tasks[i].Store(tx)
		}
		tasks[0].Remove(tx)
		tasks[2].Remove(tx)
		if left := slices.Collect(Stored(tx, here.Server)); len(left) != 1 || left[0].Seq != 2 {
			t.Errorf("left %v", left)
		}
		return nil
	})
	if err := errors.Join(err, store.Close()); err != nil {
		t.Error(err)
	}
}

func TestAPoolTakesTurnsByServerAndMember(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool, order := NewPool(1), ""
		givenUp, giveUp := context.WithCancel(t.Context())
		var all sync.WaitGroup
		for _, name := range "aaaabbxyq" { // a and b share a server, x and y another; q gives up
			ctx, asker := t.Context(), Task{Place: storage.Place{Server: storage.ServerID(name / 'x')}, Member: storage.UserID(name)}
			if name == 'q' {
				ctx = givenUp
			}
			all.Go(func() {
				_ = pool.Do(ctx, asker, func() error { time.Sleep(time.Second); order += string(name); return nil })
			})
			synctest.Wait()
		}
		giveUp()
		all.Wait()
		if order != "axbyabaa" || pool.busy != 0 {
			t.Errorf("got %s, with %d still busy", order, pool.busy)
		}
	})
}

func TestAnOlderTaskDoesNotReplaceANewerOne(t *testing.T) {
	run(t, func(r *rig) {
		older, newer := quick.Only(here, "older").At(storage.Uptime(time.Second)), quick.Only(here, "newer").At(storage.Uptime(time.Second))
		older.Seq, newer.Seq = r.NextSeq(), r.NextSeq()
		r.Add(newer) // Commits that share a sync hand their tasks over in any order.
		r.Add(older)
		r.after(1, "newer")
	})
}
