package backup

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"chessbot/storage"
)

// A cramped store writes a letter for a backup, into a folder with room for so many.
type cramped struct {
	*storage.Store
	folder Folder
	letter string
	room   int
}

func (c cramped) Backup(_ context.Context, path string) error {
	if len(c.folder.list()) >= c.room {
		return &os.PathError{Err: syscall.ENOSPC}
	}
	return os.WriteFile(path, []byte(c.letter), 0o600)
}

func TestRotation(t *testing.T) {
	const day = 24 * time.Hour
	for name, c := range map[string]struct {
		before string // Each letter is a day's backup, oldest first. Capitals are sound.
		since  time.Duration
		erased bool
		next   string
		room   int
		after  string
	}{
		"the oldest goes":                  {"ABCDEFG", day, false, "N", 9, "BCDEFGN"},
		"the last sound one stays":         {"Abcdefg", day, false, "n", 9, "Abcdefgn"},
		"those dated ahead go first":       {"ABCDEFG", -400 * day, false, "N", 9, "BCDEFGN"},
		"old ones stay after a long stop":  {"ABC", 30 * day, false, "N", 9, "ABCN"},
		"but not if they hold erased data": {"ABC", 30 * day, true, "N", 9, "N"},
		"a full disk costs the oldest":     {"ABC", day, false, "N", 3, "BCN"},
		"but never the last":               {"ABC", day, false, "N", 1, "C"},
		"nor the last sound one":           {"Abc", day, false, "N", 3, "AcN"},
		"even if that is not the newest":   {"aBc", day, false, "N", 1, "B"},
	} {
		store, err := storage.Open(filepath.Join(t.TempDir(), "chessbot.db"))
		if err != nil {
			t.Fatal(err)
		}
		if c.erased {
			err = store.Update(func(tx *storage.Tx) error { tx.NoteErasure(time.Now()); return nil })
		}
		folder := Folder(t.TempDir())
		for i, letter := range []byte(c.before) {
			made := time.Now().UTC().Add(time.Duration(i+1-len(c.before))*day - c.since)
			err = errors.Join(err, os.WriteFile(filepath.Join(string(folder), made.Format(nameLayout)), []byte{letter}, 0o600))
		}
		letter := func(path string) string { data, _ := os.ReadFile(path); return string(data) }
		k := Keeper{
			Folder: folder, Interval: day, Store: cramped{store, folder, c.next, c.room}, Log: slog.New(slog.DiscardHandler),
			Sound: func(path string) bool { return letter(path) < "a" },
		}
		failure, after := k.round(t.Context()), ""
		for _, f := range folder.list() {
			after += letter(f.path)
		}
		if after != c.after || (failure == nil) != (c.room > 1) || errors.Join(err, store.Close()) != nil {
			t.Errorf("%s: got %q (%v, %v), want %q", name, after, failure, err, c.after)
		}
	}
}
