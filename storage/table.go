package storage

import (
	"bytes"
	"iter"
	"math"
)

// A Table holds records of a type that this package does not know, as JSON. A
// record's key is its server and some numbers, and keys sort as those do.
// Backups, [Tx.Servers] and [Tx.DeleteServer] cover every table.
//
// A table exists once something is put in it. Do not change one while scanning it.
type Table[T any] struct {
	// Name is stored, and so must never change.
	Name string
}

func (t Table[T]) bucket() bucket { return tablePrefix + bucket(t.Name) }

func tableKey(s ServerID, numbers []uint64) key {
	k := serverKey(s)
	for _, n := range numbers {
		k = k.number(n)
	}
	return k
}

// Get returns the record at a key, or the zero record. A large type that is read much more often
// than it changes should have a method Clone() T: then a record is decoded once for many reads.
func (t Table[T]) Get(tx *Tx, s ServerID, at ...uint64) (record T, found bool) {
	k := tableKey(s, at)
	value := tx.get(t.bucket(), k)
	if known, ok := recall[T](tx.recent, t.slot(s), value); ok {
		return known, true
	}
	found = value != nil && tx.decode(t.bucket(), k, value, &record)
	if c, ok := any(&record).(cloner[T]); ok && found {
		tx.recent.keep(t.slot(s), bytes.Clone(value), c.Clone())
	}
	return record, found
}

// Put stores a record at a key, in place of any that is there.
func (t Table[T]) Put(tx *Tx, record T, s ServerID, at ...uint64) {
	tx.putRecord(t.bucket(), tableKey(s, at), record)
}

// Delete removes the record at a key, and all whose keys begin with it.
func (t Table[T]) Delete(tx *Tx, s ServerID, at ...uint64) {
	tx.deleteSome(t.bucket(), tableKey(s, at), math.MaxInt)
}

// Scan yields the records whose keys begin with a prefix, in order, and their keys.
func (t Table[T]) Scan(tx *Tx, s ServerID, prefix ...uint64) iter.Seq2[[]uint64, T] {
	return t.decoded(tx, tx.scan(t.bucket(), tableKey(s, prefix)))
}

// ScanFrom yields a server's records from a key on, in order.
func (t Table[T]) ScanFrom(tx *Tx, s ServerID, first ...uint64) iter.Seq2[[]uint64, T] {
	return t.decoded(tx, tx.scanFrom(t.bucket(), serverKey(s), tableKey(s, first)))
}

// ScanBack is Scan in the opposite order.
func (t Table[T]) ScanBack(tx *Tx, s ServerID, prefix ...uint64) iter.Seq2[[]uint64, T] {
	return t.decoded(tx, tx.scanBack(t.bucket(), tableKey(s, prefix)))
}

func (t Table[T]) decoded(tx *Tx, entries iter.Seq2[key, key]) iter.Seq2[[]uint64, T] {
	return func(yield func([]uint64, T) bool) {
		for k, value := range entries {
			var record T
			if !tx.decode(t.bucket(), k, value, &record) {
				return
			}
			if !yield(k.numbers(), record) {
				return
			}
		}
	}
}

// dataBuckets returns all whose keys begin with a server: the tables, then the others.
func (tx *Tx) dataBuckets() (all []bucket) {
	cursor, prefix := tx.bolt.Cursor(), []byte(tablePrefix)
	for name, _ := cursor.Seek(prefix); bytes.HasPrefix(name, prefix); name, _ = cursor.Next() {
		all = append(all, bucket(name))
	}
	return append(append(all, asideBucket), serverBuckets[:]...)
}

// Keys yields a server's keys in order, without decoding their records.
func (t Table[T]) Keys(tx *Tx, s ServerID) iter.Seq[[]uint64] {
	return func(yield func([]uint64) bool) {
		for k := range tx.scan(t.bucket(), serverKey(s)) {
			if !yield(k.numbers()) {
				return
			}
		}
	}
}

// numbers returns those of a table's key, which follow the server.
func (k key) numbers() []uint64 {
	numbers := make([]uint64, max(len(k)/8-1, 0))
	for i := range numbers {
		numbers[i] = k.at(i + 1)
	}
	return numbers
}

// slot keeps a server's recent records of different tables apart.
func (t Table[T]) slot(s ServerID) Place { return Place{s, ChannelID(len(t.Name))} }
