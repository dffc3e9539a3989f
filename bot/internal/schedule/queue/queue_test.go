package queue

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/time/rate"

	"chessbot/storage"
)

var here, there = storage.Place{Channel: 1}, storage.Place{Channel: 2}

// blocked returns queues in which here waits until release is called.
func blocked(ctx context.Context) (l *Queues, release func()) {
	l, gate := New(ctx, func(run func()) { run() }), make(chan struct{})
	l.Run(here, func() { <-gate })
	synctest.Wait()
	return l, func() { close(gate); synctest.Wait() }
}

func TestAPlaceKeepsItsOrderAndHoldsUpNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, release := blocked(t.Context())
		var ran []string
		note := func(name string) func() { return func() { ran = append(ran, name) } }
		l.Run(here, note("earlier"))
		l.NeedCatchUp(here, note("catch-up"))
		l.Push(here, Job{ID: 7, Member: 1, Run: note("later")})
		<-l.Run(there, note("elsewhere"))
		if got := l.FirstWaiting(here); got != 7 {
			t.Errorf("first waiting is %d", got)
		}
		release()
		if want := []string{"elsewhere", "earlier", "catch-up", "later"}; !slices.Equal(ran, want) || len(l.waiting) > 0 {
			t.Errorf("ran %v, and kept %v", ran, l.waiting)
		}
	})
}

func TestAFloodCostsNoPlayerACommand(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, release := blocked(t.Context())
		defer release()
		push := func(id, member int, player bool) Admission {
			return l.Push(here, Job{storage.MessageID(id), storage.UserID(member), player, func() {}})
		}
		for n := range maxOfAllWatchers {
			push(1+n, 1+n, false)
		}
		for n := range maxPerMember - 1 {
			push(500+n, 500, true)
		}
		got := []Admission{push(1, 1, false), push(900, 900, false), push(901, 500, true), push(902, 500, true), push(903, 501, true)}
		if want := []Admission{Duplicate, Overflowed, Queued, Overflowed, Queued}; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestStoppingFinishesOnlyWhatHasBegun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		l, release := blocked(ctx)
		l.Run(here, func() { t.Error("a waiting job began") })
		stop()
		release()
		l.Wait()
		if got := l.Push(there, Job{}); got != Closed {
			t.Errorf("got %v", got)
		}
	})
}

func TestTheSweeperTakesUrgentPlacesFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, swept := New(t.Context(), func(run func()) { run() }), make(chan storage.ChannelID, 9)
		var places []storage.Place
		for channel := range storage.ChannelID(9) {
			places = append(places, storage.Place{Channel: channel})
			l.NeedCatchUp(places[channel], func() { swept <- channel })
		}
		s := NewCatchUpRunner(l, rate.NewLimiter(1, 1))
		s.Add(places[5:], places[:5])
		go s.Run(t.Context())
		time.Sleep(3500 * time.Millisecond)
		if len(swept) != 4 || min(<-swept, <-swept, <-swept, <-swept) < 5 {
			t.Error("the budget's first four were not the urgent ones")
		}
	})
}
