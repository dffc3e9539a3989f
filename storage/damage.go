package storage

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
)

// A damage is a file that cannot be used, with the remedy.
type damage struct{ cause any }

func (d damage) Error() string { return fmt.Sprintf("it is damaged (%v); restore a backup", d.cause) }

func isDamage(err error) bool {
	_, ok := errors.AsType[damage](err)
	return ok
}

// recoverDamage turns bbolt's panics and memory faults over a damaged file into an error.
// Defer the function that it returns.
func recoverDamage(err *error) func() {
	before := debug.SetPanicOnFault(true)
	return func() {
		debug.SetPanicOnFault(before)
		if cause := recover(); cause != nil {
			*err = damage{cause}
		}
	}
}

// explainPanic tells the file's fault from a caller's. Call it from the deferred function that recovered.
func explainPanic(cause any) error {
	if _, inMappedFile := cause.(interface{ Addr() uintptr }); inMappedFile || panickedInBolt() {
		return damage{cause}
	}
	return fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
}

func panickedInBolt() bool {
	var callers [32]uintptr
	frames, panicking := runtime.CallersFrames(callers[:runtime.Callers(0, callers[:])]), false
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if panicking && !strings.HasPrefix(frame.Function, "runtime.") {
			return strings.HasPrefix(frame.Function, "go.etcd.io/bbolt")
		}
		panicking = panicking || frame.Function == "runtime.gopanic"
	}
	return false
}

// Damaged returns a channel that is closed once the file is found damaged. From
// then on every call fails, and one that is under way may never return: bbolt
// keeps its locks when it panics. End the process.
func (s *Store) Damaged() <-chan struct{} { return s.sound.Done() }

// use runs something that touches the file, unless that is known to be damaged.
func (s *Store) use(touch func() error) (err error) {
	if s.sound.Err() != nil {
		return s.Err()
	}
	defer func() {
		if isDamage(err) {
			err = fmt.Errorf("database %s: %w", s.db.Path(), err)
			s.markDamaged(err)
		}
	}()
	defer recoverDamage(&err)()
	return touch()
}
