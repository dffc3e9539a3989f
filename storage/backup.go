package storage

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	bolt "go.etcd.io/bbolt"
)

// Backup writes a consistent copy while the store stays in use. The file
// appears whole or not at all, and not at all if the context ends first.
func (s *Store) Backup(ctx context.Context, path string) error {
	// One name for all, so that what a crash leaves is overwritten by the next.
	partial := filepath.Join(filepath.Dir(path), "chessbot-backup.partial")
	err := writeWhole(ctx, path, partial, func(w io.Writer) error {
		return s.use(func() error {
			return s.db.View(func(tx *bolt.Tx) error {
				_, err := tx.WriteTo(w)
				return err
			})
		})
	})
	if err != nil {
		return fmt.Errorf("backup: %w", err)
	}
	return nil
}

// writeWhole fills the file partial, and renames it to path once it is on disk.
func writeWhole(ctx context.Context, path, partial string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, fileMode)
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { _ = file.Close() })() // Closing the file fails the next write.
	// bbolt keeps only the text of a writer's error, and callers need to tell a full disk.
	w := &errorKeeper{file: file}
	err = fill(w)
	if w.err != nil {
		err = w.err
	}
	if err == nil {
		err = file.Sync()
	}
	err = errors.Join(err, file.Close())
	if err == nil {
		err = os.Rename(partial, path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(partial))
	}
	return nil
}

type errorKeeper struct {
	file *os.File
	err  error
}

func (w *errorKeeper) Write(p []byte) (n int, err error) {
	n, w.err = w.file.Write(p)
	return n, w.err
}
