package storage

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"time"

	bolt "go.etcd.io/bbolt"
)

// pagesPerTurn keeps the writer waiting for a millisecond or so at a time.
const pagesPerTurn = 256

// Scrub overwrites the file's unused pages with zeros. bbolt leaves deleted records in them until it
// needs the room, and a backup would copy them too. The store stays in use meanwhile, but Scrub must not
// run beside Backup, whose snapshot it would wait for.
func (s *Store) Scrub(ctx context.Context) error {
	file, err := os.OpenFile(s.db.Path(), os.O_RDWR, 0)
	if err != nil {
		return err
	}
	for next := 0; err == nil && ctx.Err() == nil; {
		err = s.use(func() (err error) { next, err = s.scrubSome(file, next); return err })
	}
	if errors.Is(err, io.EOF) {
		err = file.Sync()
	}
	return errors.Join(err, ctx.Err(), file.Close())
}

// scrubSome zeroes the unused ones of some pages, and returns where to go on, or io.EOF after the last.
//
// It holds the writer's turn, so no page comes into use meanwhile. A page that a commit has freed may
// still belong to an older snapshot, so it also waits for a moment without readers. Any reader that
// begins after that moment has the newest snapshot.
func (s *Store) scrubSome(file *os.File, first int) (next int, err error) {
	s.writer <- struct{}{}
	defer func() { <-s.writer }()
	for waited := 0; s.db.Stats().OpenTxN > 0; waited++ {
		if waited == 20 {
			return first, nil // The waiting commits go first.
		}
		time.Sleep(time.Millisecond)
	}
	tx, err := s.db.Begin(true)
	if err != nil {
		return 0, err
	}
	defer func() { _ = tx.Rollback() }() // It has changed nothing.

	size := s.db.Info().PageSize
	page, zeros := make([]byte, size), make([]byte, size)
	for id := first; id < first+pagesPerTurn && err == nil; id++ {
		if !unused(tx, id) {
			continue
		}
		if _, err = file.ReadAt(page, int64(id)*int64(size)); err == nil && !bytes.Equal(page, zeros) {
			_, err = file.WriteAt(zeros, int64(id)*int64(size))
		}
	}
	return first + pagesPerTurn, err
}

// unused reports whether a page is free, or lies beyond the last one that the database has.
func unused(tx *bolt.Tx, id int) bool {
	info, err := tx.Page(id)
	return err == nil && (info == nil || info.Type == "free")
}

var erasureKey = key("erasure")

// NoteErasure records that data was deleted which must not outlast the rotation of the backups.
func (tx *Tx) NoteErasure(at time.Time) {
	tx.put(metaBucket, erasureKey, key{}.number(uint64(at.UnixNano())))
}

// LastErasure returns the latest time given to NoteErasure, or the Unix epoch.
func (tx *Tx) LastErasure() time.Time {
	return time.Unix(0, int64(tx.get(metaBucket, erasureKey).at(0)))
}
