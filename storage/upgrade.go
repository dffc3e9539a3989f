package storage

import (
	"context"
	"fmt"
	"io"
	"os"

	bolt "go.etcd.io/bbolt"
)

// keepOldFormat copies a file that is about to be upgraded, so that the release
// that wrote it can be gone back to. The caller's lock keeps writers away.
func keepOldFormat(path string, version uint64) error {
	kept := oldFormatPath(path, version)
	original, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = original.Close() }() // It was only read.
	err = writeWhole(context.Background(), kept, kept+".partial", func(w io.Writer) error {
		_, err := io.Copy(w, original)
		return err
	})
	if err != nil {
		return fmt.Errorf("cannot keep a copy before upgrading it from format %d: %w", version, err)
	}
	return nil
}

// upgrade brings a blank file, or one of an older format, to the current one in
// one commit. Each format only adds to the one before, so no record is rewritten.
func upgrade(db *bolt.DB) error {
	return db.Update(func(tx *bolt.Tx) error {
		for _, b := range append(serverBuckets[:], metaBucket) {
			if _, err := tx.CreateBucketIfNotExists([]byte(b)); err != nil {
				return err
			}
		}
		return tx.Bucket([]byte(metaBucket)).Put(formatKey, key{}.number(formatVersion))
	})
}

// OldFormats returns the paths at which copies may have been kept of a database before its upgrades.
func OldFormats(path string) (copies []string) {
	for version := 1; version < formatVersion; version++ {
		kept := oldFormatPath(path, uint64(version))
		copies = append(copies, kept, kept+".partial")
	}
	return copies
}

func oldFormatPath(path string, version uint64) string {
	return fmt.Sprintf("%s.format-%d", path, version)
}
