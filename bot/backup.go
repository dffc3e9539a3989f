package bot

import (
	"fmt"
	"os"
	"path/filepath"
	"time"
)

const (
	backupsKept = 7
	backupName  = "chessbot-2006-01-02T15-04-05Z.db" // a time layout, which sorts by age
)

func (b *bot) startBackups() error {
	dir, interval := b.config.BackupDir, b.config.BackupInterval.Duration
	if dir == "" {
		return nil
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return fmt.Errorf("backup_dir: %w", err)
	}
	// The wait counts from the newest backup, so that restarts neither put the
	// next one off nor push the old ones out.
	_, newest := backupsIn(dir)
	wait := min(time.Until(newest.Add(interval)), interval)
	b.inBackground(func() {
		for {
			select {
			case <-b.running.Done():
				return
			case <-time.After(wait):
			}
			if wait = interval; !b.backUp(dir) {
				wait = min(interval, time.Hour)
			}
		}
	})
	return nil
}

func (b *bot) backUp(dir string) (ok bool) {
	path := filepath.Join(dir, time.Now().UTC().Format(backupName))
	if err := b.store.Backup(b.running, path); err != nil {
		if b.running.Err() == nil {
			b.log.Error("cannot write a backup", "error", err)
		}
		return false
	}
	b.log.Info("wrote a backup", "path", path)
	paths, _ := backupsIn(dir)
	for _, old := range paths[:max(len(paths)-backupsKept, 0)] {
		if err := os.Remove(old); err != nil {
			b.log.Error("cannot remove an old backup", "error", err)
		}
	}
	return true
}

// backupsIn returns a folder's backups, oldest first, and when the newest was made. Other files are not counted.
func backupsIn(dir string) (paths []string, newest time.Time) {
	entries, _ := os.ReadDir(dir) // an unusable folder fails the backup itself
	for _, entry := range entries {
		if made, err := time.Parse(backupName, entry.Name()); err == nil {
			paths, newest = append(paths, filepath.Join(dir, entry.Name())), made
		}
	}
	return paths, newest
}
