package storage

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	bolt "go.etcd.io/bbolt"
)

// Backup writes a consistent copy while the store stays in use. The file
// appears whole or not at all, and not at all if the context ends first.
func (s *Store) Backup(ctx context.Context, path string) error {
	// One name for all, so that what a crash leaves is overwritten by the next.
	partial := filepath.Join(filepath.Dir(path), "chessbot-backup.partial")
	file, err := os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, fileMode)
	if err != nil {
		return fmt.Errorf("backup: %w", err)
	}
	defer context.AfterFunc(ctx, func() { _ = file.Close() })() // which fails the next write
	err = s.db.View(func(tx *bolt.Tx) error {
		_, err := tx.WriteTo(file)
		return err
	})
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = os.Rename(partial, path)
	}
	if err != nil {
		return fmt.Errorf("backup: %w", errors.Join(err, os.Remove(partial)))
	}
	return nil
}
