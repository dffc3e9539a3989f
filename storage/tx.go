package storage

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// A Tx is valid only inside the function that it was given to. What it returns
// are copies, which stay valid.
type Tx struct {
	bolt *bolt.Tx
	// recent is nil outside a Store.
	recent *recents
	// err is the first failure within the current Try.
	err  error
	undo []previous
	// broken is set if the file is damaged or an undo failed, so the whole group must not be committed.
	broken error
}

// previous is what a key held before a write; nil if nothing.
type previous struct {
	bucket     bucket
	key, value []byte
}

// Try runs a step, and takes its writes back if it returns an error, panics or
// meets a failure of the store. The transaction goes on either way.
func (tx *Tx) Try(step func(*Tx) error) (err error) {
	mark, outer := len(tx.undo), tx.err
	tx.err = nil
	defer func() {
		if cause := recover(); cause != nil {
			err = explainPanic(cause)
		}
		if isDamage(err) {
			tx.broken = err
		}
		err = cmp.Or(tx.broken, tx.err, err)
		if err != nil && tx.broken == nil {
			for _, p := range slices.Backward(tx.undo[mark:]) {
				tx.broken = cmp.Or(tx.broken, set(tx.bucket(p.bucket), p.key, p.value))
			}
			tx.undo = tx.undo[:mark]
		}
		tx.err = outer
	}()
	return step(tx)
}

func (tx *Tx) fail(err error) { tx.err = cmp.Or(tx.err, err) }

// bucket returns nil for one in which nothing was ever put.
func (tx *Tx) bucket(b bucket) *bolt.Bucket { return tx.bolt.Bucket([]byte(b)) }

func set(b *bolt.Bucket, k, value []byte) error {
	if value == nil {
		return b.Delete(k)
	}
	return b.Put(k, value)
}

func (tx *Tx) get(b bucket, k key) key {
	if found := tx.bucket(b); found != nil {
		return found.Get(k)
	}
	return nil
}

// put stores a value, or deletes the key for nil. A value that is already there dirties no page.
func (tx *Tx) put(b bucket, k key, value []byte) {
	old := tx.get(b, k)
	if (old == nil) == (value == nil) && bytes.Equal(old, value) {
		return
	}
	into, err := tx.bucket(b), error(nil)
	if into == nil {
		into, err = tx.bolt.CreateBucket([]byte(b))
	}
	if err == nil {
		err = set(into, k, value)
	}
	if err != nil {
		tx.fail(err)
		return
	}
	tx.undo = append(tx.undo, previous{b, k, old})
}

func (tx *Tx) getRecord(b bucket, k key, record any) (found bool) {
	value := tx.get(b, k)
	return value != nil && tx.decode(b, k, value, record)
}

func (tx *Tx) decode(b bucket, k key, value []byte, record any) (ok bool) {
	if err := json.Unmarshal(value, record); err != nil {
		tx.fail(fmt.Errorf("record %x in %s: %w", k, b, err))
		return false
	}
	return true
}

// putRecord returns the record as it is stored, or nil if it cannot be.
func (tx *Tx) putRecord(b bucket, k key, record any) []byte {
	value, err := json.Marshal(record)
	if err != nil {
		tx.fail(err)
		return nil
	}
	tx.put(b, k, value)
	return value
}

// Wrote runs a step, and reports whether that changed anything.
func (tx *Tx) Wrote(step func()) bool {
	before := len(tx.undo)
	step()
	return len(tx.undo) > before
}
