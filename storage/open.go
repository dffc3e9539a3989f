package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

const (
	fileMode    = 0o600
	lockTimeout = 1500 * time.Millisecond
)

var errForeign = errors.New("it is not a chessbot database, or its beginning is damaged")

// Open opens a database, creating it if the file is missing or empty. It
// refuses a file that is locked, truncated, foreign or of a newer format, and
// leaves it untouched.
func Open(path string) (*Store, error) {
	db, err := open(path)
	if err != nil {
		return nil, fmt.Errorf("database %s: %w", path, err)
	}
	return &Store{db: db, writer: make(chan struct{}, 1)}, nil
}

func open(path string) (db *bolt.DB, err error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
	case err == nil && info.Size() == 0 && info.Mode().IsRegular():
		_ = os.Chmod(path, fileMode) // only its owner may, and others can still use it
	default:
		if err := inspect(path, func(*bolt.Tx) error { return nil }); err != nil {
			return nil, err
		}
	}
	defer survive(&err)()
	db, err = bolt.Open(path, fileMode, &bolt.Options{Timeout: lockTimeout, FreelistType: bolt.FreelistMapType})
	if err != nil {
		return nil, explain(err)
	}
	if err := initialise(db); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// inspect looks at a file without writing to it. That must come first: opening
// a truncated file for writing kills the process.
func inspect(path string, further func(*bolt.Tx) error) (err error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return errors.Unwrap(err)
	case info.IsDir():
		return errors.New("it is a folder; name a file in it")
	case info.Size() == 0:
		return nil
	}
	defer survive(&err)()
	db, err := bolt.Open(path, fileMode, &bolt.Options{ReadOnly: true, Timeout: lockTimeout})
	if err != nil {
		return explain(err)
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	return db.View(func(tx *bolt.Tx) error {
		if tx.Size() > info.Size() {
			return fmt.Errorf("it is truncated, with %d of %d bytes; restore a backup", info.Size(), tx.Size())
		}
		if blank(tx) {
			return nil
		}
		if err := checkFormat(tx); err != nil {
			return err
		}
		return further(tx)
	})
}

// survive turns bbolt's panics and memory faults over a damaged file into an error.
// Defer the function that it returns.
func survive(err *error) func() {
	before := debug.SetPanicOnFault(true)
	return func() {
		debug.SetPanicOnFault(before)
		if fault := recover(); fault != nil {
			*err = fmt.Errorf("it is damaged (%v); restore a backup", fault)
		}
	}
}

func explain(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if errors.Is(err, bolterrors.ErrTimeout) {
		return errors.New("it is locked by another process, probably a running chessbot")
	}
	return fmt.Errorf("%w (%w)", errForeign, err)
}

// blank reports whether nothing was ever stored, as after a crash during the first start.
func blank(tx *bolt.Tx) bool {
	name, _ := tx.Cursor().First()
	return name == nil
}

func checkFormat(tx *bolt.Tx) error {
	meta := tx.Bucket([]byte(metaBucket))
	if meta == nil || len(meta.Get(formatKey)) != 8 {
		return errForeign
	}
	if version := key(meta.Get(formatKey)).at(0); version > formatVersion {
		return fmt.Errorf("it has format %d, and this chessbot reads up to %d; use a newer one", version, formatVersion)
	}
	for _, b := range serverBuckets {
		if tx.Bucket([]byte(b)) == nil {
			return errForeign
		}
	}
	return nil
}

func initialise(db *bolt.DB) error {
	var isBlank bool
	if err := db.View(func(tx *bolt.Tx) error { isBlank = blank(tx); return nil }); err != nil || !isBlank {
		return err
	}
	return db.Update(func(tx *bolt.Tx) error {
		for _, b := range append(serverBuckets[:], metaBucket) {
			if _, err := tx.CreateBucket([]byte(b)); err != nil {
				return err
			}
		}
		return tx.Bucket([]byte(metaBucket)).Put(formatKey, key{}.number(formatVersion))
	})
}
