package uptime

import "time"

// workingTime is a clock that passes only while the process is at work. It begins
// near the wall clock and then follows the monotonic one, so that a step of the
// wall clock moves no stopwatch, not even one that a crash leaves running.
type workingTime struct {
	reading time.Time
	// sampled goes by the monotonic clock.
	sampled     time.Time
	longestStep time.Duration
}

func newWorkingTime(tick time.Duration) workingTime {
	now := time.Now()
	return workingTime{reading: now.Round(0), sampled: now, longestStep: tick + time.Second}
}

// notBefore keeps readings rising from run to run, since the latest stored one counts.
func (w *workingTime) notBefore(stored time.Time) {
	if stored.After(w.reading) {
		w.reading = stored
	}
}

// advance counts the time since the last call, unless the process was frozen or unable.
func (w *workingTime) advance(now time.Time, able bool) time.Time {
	step := now.Sub(w.sampled)
	w.sampled = now
	if able && step <= w.longestStep {
		w.reading = w.reading.Add(step)
	}
	return w.reading
}
