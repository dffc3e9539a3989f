package bot

import (
	"testing"
	"time"

	"chessbot/storage"
)

// The last sign of life can be older than the stopwatch's start, if the crash followed that closely.
func TestUptimeNeverRunsBackwards(t *testing.T) {
	started := time.Now()
	w := stopwatch{Presence: storage.Presence{Uptime: 100, Since: started}}
	if got := w.read(started.Add(-time.Hour)); got != 100 {
		t.Errorf("got %d, want 100", got)
	}
}
