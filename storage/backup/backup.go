// Package backup keeps a folder of the database's latest copies, and sees that deleted data outlasts
// neither them nor the database's free pages.
package backup

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"chessbot/storage"
)

const (
	kept = 7
	// settling keeps a backup that is due at the start out of the way of the catch-up.
	settling = 20 * time.Second
)

// A Store is the database. Only tests give another than a *storage.Store.
type Store interface {
	Backup(ctx context.Context, path string) error
	Scrub(context.Context) error
	View(func(*storage.Tx) error) error
}

// A Keeper writes and rotates the backups.
type Keeper struct {
	Folder   Folder // With no folder it only scrubs the database and deletes the Copies.
	Interval time.Duration
	Store    Store
	Copies   []string // These copies from before upgrades are deleted once they are seven intervals old.
	Sound    func(path string) bool
	Log      *slog.Logger

	verdicts map[string]bool // Each file is checked only once, since that replays every game.
}

// Run does a round at each interval until the context ends. The wait counts from the newest backup, so
// that restarts neither put the next off nor push old ones out.
func (k *Keeper) Run(ctx context.Context) {
	_, made := k.Folder.Newest()
	wait := min(max(time.Until(made.Add(k.Interval)), settling), k.Interval)
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		began := time.Now()
		err := k.round(ctx)
		wait = k.Interval - time.Since(began)
		if err != nil && ctx.Err() == nil {
			k.Log.Error("cannot write a backup", "error", err)
			wait = min(k.Interval, time.Hour)
		}
	}
}

// round scrubs before it copies, so that no new backup holds what was deleted before.
func (k *Keeper) round(ctx context.Context) error {
	if err := k.Store.Scrub(ctx); err != nil && ctx.Err() == nil {
		k.Log.Error("cannot clear the database's free pages", "error", err)
	}
	for _, path := range k.Copies {
		if info, err := os.Stat(path); err == nil && k.outlived(info.ModTime()) {
			k.remove(path)
		}
	}
	if k.Folder == "" {
		return nil
	}
	err := k.write(ctx)
	k.rotate()
	return err
}

func (k *Keeper) write(ctx context.Context) error {
	path := filepath.Join(string(k.Folder), time.Now().UTC().Format(nameLayout))
	err := k.Store.Backup(ctx, path)
	for errors.Is(err, syscall.ENOSPC) && k.makeRoom() {
		err = k.Store.Backup(ctx, path)
	}
	if err == nil {
		k.Log.Info("wrote a backup", "path", path)
	}
	return err
}

func (k *Keeper) outlived(made time.Time) bool { return time.Since(made) >= kept*k.Interval }

// rotate deletes the backups beyond the newest seven. If the bot was away, some of those seven are older
// than seven intervals, and they go too if they may hold data that was erased since.
func (k *Keeper) rotate() {
	var erased time.Time
	_ = k.Store.View(func(tx *storage.Tx) error { erased = tx.LastErasure(); return nil }) // If that fails, all seven stay.
	all := k.Folder.list()
	for i, f := range all {
		holdsErased := !f.made.IsZero() && f.made.Before(erased)
		if (i < len(all)-kept || holdsErased && k.outlived(f.made)) && f != k.newestSound(all) {
			k.remove(f.path)
		}
	}
}

// makeRoom removes the oldest backup but for the newest sound one, and reports whether it did.
func (k *Keeper) makeRoom() bool {
	all := k.Folder.list()
	for _, f := range all {
		if len(all) > 1 && f != k.newestSound(all) {
			k.Log.Warn("removing a backup, since the disk has no room for the next", "path", f.path)
			return k.remove(f.path)
		}
	}
	return false
}

// newestSound returns the backup that is never deleted, or the zero file if none is sound.
func (k *Keeper) newestSound(all []file) file {
	if k.verdicts == nil {
		k.verdicts = map[string]bool{}
	}
	for _, f := range slices.Backward(all) {
		if _, checked := k.verdicts[f.path]; !checked {
			k.verdicts[f.path] = k.Sound(f.path)
			if !k.verdicts[f.path] {
				k.Log.Error("a backup is damaged, and so may the database be; see chessbot check", "path", f.path)
			}
		}
		if k.verdicts[f.path] {
			return f
		}
	}
	return file{}
}

func (k *Keeper) remove(path string) (removed bool) {
	delete(k.verdicts, path)
	err := os.Remove(path)
	if err != nil {
		k.Log.Error("cannot remove an old copy of the database", "error", err)
	}
	return err == nil
}
