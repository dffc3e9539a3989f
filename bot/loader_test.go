package bot

import (
	"fmt"
	"slices"
	"testing"

	"chessbot/storage"
)

func TestAServerIsLoadedOnceAndBeforeItsEvents(t *testing.T) {
	var steps []string
	dm1, dm2 := storage.DirectServer(1), storage.DirectServer(2)
	l := newLoader([]storage.ServerID{7, dm1, dm2}, func(servers []storage.ServerID) {
		steps = append(steps, fmt.Sprint("load ", len(servers)))
	})
	note := func(step string) func() { return func() { steps = append(steps, step) } }
	l.whenLoaded(7, note("early"))
	l.whenLoaded(8, note("new server"))
	l.ensure(dm2)
	l.run(t.Context())
	l.whenLoaded(7, note("late"))
	if want := []string{"new server", "load 2", "load 1", "early", "late"}; !slices.Equal(steps, want) {
		t.Errorf("got %q", steps)
	}
}
