package bot

import (
	"fmt"
	"os"

	"chessbot/storage"
	"chessbot/storage/backup"
)

func (b *bot) startBackups() error {
	dir := b.config.backupFolder()
	if dir != "" {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return fmt.Errorf("backup_dir: %w", err)
		}
	}
	if b.config.BackupDir == "" {
		_ = os.Chmod(dir, 0o700) // Only its owner may do this. A folder that the host has named keeps its mode.
	}
	keeper := &backup.Keeper{
		Folder: backup.Folder(dir), Interval: b.config.BackupInterval.Duration, Store: b.store, Log: b.log,
		Copies: storage.OldFormats(b.config.Database),
		Sound: func(path string) bool {
			_, err := Check(path)
			return err == nil
		},
	}
	b.inBackground(func() { keeper.Run(b.running) })
	return nil
}

// checkNotLost refuses to begin a new database beside backups of an old one. The new one's backups
// would push those out, and with them the only copy of every game.
func checkNotLost(config Config) error {
	newest, _ := backup.Folder(config.backupFolder()).Newest()
	if newest == "" || !storage.Blank(config.Database) {
		return nil
	}
	return fmt.Errorf("the database %s is missing or empty, but it has backups. "+
		"To restore the newest, copy %s to %s. To begin anew, move the backups out of %s",
		config.Database, newest, config.Database, config.backupFolder())
}
