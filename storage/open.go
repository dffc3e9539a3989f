package storage

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"runtime"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

const (
	fileMode    = 0o600
	lockTimeout = 1500 * time.Millisecond
)

// ErrInUse means that another process has the file open.
var ErrInUse = errors.New("it is locked by another process, probably a running chessbot")

var (
	errForeign = errors.New("it is not a chessbot database, or its beginning is damaged")
	errBlank   = errors.New("it is empty; if it should hold games, restore a backup")
)

// Open opens a database, creating it if the file is missing or empty. It
// refuses a file that is locked, truncated, damaged, foreign or of a newer
// format, and leaves it untouched. One of an older format is upgraded, after a
// copy of it is kept as FILE.format-N.
func Open(path string) (*Store, error) {
	db, err := open(path)
	if err != nil {
		return nil, fmt.Errorf("database %s: %w", path, err)
	}
	s := &Store{db: db, writer: make(chan struct{}, 1)}
	s.sound, s.markDamaged = context.WithCancelCause(context.Background())
	return s, nil
}

func open(path string) (db *bolt.DB, err error) {
	var version uint64
	err = inspect(path, func(tx *bolt.Tx) error {
		version = formatOf(tx)
		if version < formatVersion {
			return keepOldFormat(path, version)
		}
		return nil
	})
	if err != nil && !errors.Is(err, errBlank) && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	_ = os.Chmod(path, fileMode) // Only its owner may do this, and others can still use it.
	defer recoverDamage(&err)()
	options := &bolt.Options{
		Timeout: lockTimeout, InitialMmapSize: mappedSize(),
		// A stored list of free pages would be written by every commit, and grow with every deletion.
		NoFreelistSync: true, FreelistType: bolt.FreelistMapType,
	}
	db, err = bolt.Open(path, fileMode, options)
	if errors.Is(err, syscall.ENOMEM) { // The host limits the address space.
		options.InitialMmapSize = min(options.InitialMmapSize, 256<<20)
		db, err = bolt.Open(path, fileMode, options)
	}
	if err != nil {
		return nil, explain(err)
	}
	db.AllocSize = leastGrowth
	if version < formatVersion {
		if err := upgrade(db); err != nil {
			return nil, errors.Join(err, db.Close())
		}
	}
	return db, nil
}

// Inspect returns why Open would refuse a file, or fs.ErrNotExist if it would create it. It changes nothing.
func Inspect(path string) error {
	err := inspect(path, func(*bolt.Tx) error { return nil })
	if err != nil && !errors.Is(err, errBlank) {
		return fmt.Errorf("%s: %w", path, err)
	}
	writable, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return writable.Close()
}

// mappedSize is how much address space the file gets. To get more, a commit must
// wait for every reader, a backup included, and all else waits behind it.
func mappedSize() int {
	if runtime.GOOS == "windows" { // Windows would make the file itself that large.
		return 0
	}
	return min(16<<30, math.MaxInt>>3)
}

// inspect looks at a file without writing to it. That must come first: opening
// a truncated file for writing kills the process.
func inspect(path string, further func(*bolt.Tx) error) (err error) {
	file, err := os.Open(path)
	if err != nil {
		return explain(err)
	}
	defer func() { _ = file.Close() }() // It was only read.
	info, err := file.Stat()
	switch {
	case err != nil:
		return explain(err)
	case info.IsDir():
		return errors.New("it is a folder; name a file in it")
	case !info.Mode().IsRegular():
		return errForeign
	case info.Size() == 0:
		return errBlank
	}
	defer recoverDamage(&err)()
	db, err := bolt.Open(path, fileMode, &bolt.Options{ReadOnly: true, Timeout: lockTimeout})
	if err != nil {
		return explain(err)
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	return db.View(func(tx *bolt.Tx) error {
		if tx.Size() > info.Size() {
			return fmt.Errorf("it is truncated, with %d of %d bytes; restore a backup", info.Size(), tx.Size())
		}
		if err := verifyPages(file, tx); err != nil {
			return damage{err}
		}
		if err := checkFormat(tx); err != nil {
			return err
		}
		return further(tx)
	})
}

func explain(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if errors.Is(err, syscall.ENOMEM) {
		return fmt.Errorf("it does not fit the address space that this process may use (%w); raise that limit", err)
	}
	if errors.Is(err, bolterrors.ErrTimeout) {
		return ErrInUse
	}
	return fmt.Errorf("%w (%w); name another file, or restore a backup", errForeign, err)
}

// formatOf returns zero for a file that is not chessbot's.
func formatOf(tx *bolt.Tx) uint64 { return (&Tx{bolt: tx}).get(metaBucket, formatKey).at(0) }

func checkFormat(tx *bolt.Tx) error {
	firstBucket, _ := tx.Cursor().First()
	switch version := formatOf(tx); {
	case firstBucket == nil: // A crash during the first start leaves this.
		return errBlank
	case version == 0:
		return errForeign
	case version > formatVersion:
		return fmt.Errorf("it has format %d, and this chessbot reads up to %d; use a newer one", version, formatVersion)
	}
	for _, b := range serverBuckets {
		if tx.Bucket([]byte(b)) == nil {
			return errForeign
		}
	}
	return nil
}

// Blank reports whether Open would begin a new database at a path, since the file is missing or empty.
func Blank(path string) bool {
	info, err := os.Stat(path)
	const mostWithoutData = 1 << 20 // A larger file is not worth walking twice.
	if err != nil || info.Size() > mostWithoutData {
		return errors.Is(err, fs.ErrNotExist)
	}
	return errors.Is(inspect(path, func(*bolt.Tx) error { return nil }), errBlank)
}
