// Package backup keeps a folder of the database's latest copies.
package backup

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

const (
	kept       = 7
	nameLayout = "chessbot-2006-01-02T15-04-05Z.db" // sorts by age
)

// A Folder holds backups. Its other files are left alone.
type Folder struct {
	Dir   string
	Write func(ctx context.Context, path string) error // whole or not at all
	Sound func(path string) bool
	Log   *slog.Logger
}

// Keep writes a backup at each interval until the context ends. The wait counts
// from the newest, so that restarts neither put the next off nor push old ones out.
func (f Folder) Keep(ctx context.Context, interval time.Duration) {
	wait := min(time.Until(f.Newest().Add(interval)), interval)
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		wait = interval
		err := f.add(ctx)
		if err != nil && ctx.Err() == nil {
			f.Log.Error("cannot write a backup", "error", err)
			wait = min(interval, time.Hour)
		}
	}
}

func (f Folder) add(ctx context.Context) error {
	path := filepath.Join(f.Dir, time.Now().UTC().Format(nameLayout))
	err := f.Write(ctx, path)
	for errors.Is(err, syscall.ENOSPC) && f.makeRoom() {
		err = f.Write(ctx, path)
	}
	if err != nil {
		return err
	}
	f.Log.Info("wrote a backup", "path", path)
	paths := f.list()
	for _, old := range paths[:max(len(paths)-kept, 0)] {
		if err := os.Remove(old); err != nil {
			f.Log.Error("cannot remove an old backup", "error", err)
		}
	}
	return nil
}

// makeRoom removes the oldest backup but for the newest sound one, and reports whether it did.
func (f Folder) makeRoom() bool {
	paths := f.list()
	spared := len(paths) - 1
	for spared > 0 && !f.Sound(paths[spared]) {
		spared--
	}
	for i, path := range paths {
		if i != spared {
			f.Log.Warn("removing a backup, since the disk has no room for the next", "path", path)
			return os.Remove(path) == nil
		}
	}
	return false
}

// Newest returns when the newest backup was made, or the zero time.
func (f Folder) Newest() (made time.Time) {
	if paths := f.list(); len(paths) > 0 {
		made, _ = time.Parse(nameLayout, filepath.Base(paths[len(paths)-1]))
	}
	return made
}

// list returns the backups, oldest first.
func (f Folder) list() (paths []string) {
	entries, _ := os.ReadDir(f.Dir) // an unusable folder fails the backup itself
	for _, entry := range entries {
		if _, err := time.Parse(nameLayout, entry.Name()); err == nil {
			paths = append(paths, filepath.Join(f.Dir, entry.Name()))
		}
	}
	return paths
}
