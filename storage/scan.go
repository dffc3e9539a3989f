package storage

import (
	"bytes"
	"iter"
)

// scan yields the entries under a prefix in order. The bucket must not change meanwhile.
func (tx *Tx) scan(b bucket, prefix key) iter.Seq2[key, key] { return tx.scanFrom(b, prefix, prefix) }

func (tx *Tx) scanFrom(b bucket, prefix, first key) iter.Seq2[key, key] {
	return func(yield func(key, key) bool) {
		if tx.bucket(b) == nil {
			return
		}
		cursor := tx.bucket(b).Cursor()
		for k, v := cursor.Seek(first); k != nil && bytes.HasPrefix(k, prefix); k, v = cursor.Next() {
			if !yield(k, v) {
				return
			}
		}
	}
}

// scanBack is scan in the opposite order.
func (tx *Tx) scanBack(b bucket, prefix key) iter.Seq2[key, key] {
	return func(yield func(key, key) bool) {
		if tx.bucket(b) == nil {
			return
		}
		const longestKey = 128
		cursor := tx.bucket(b).Cursor()
		cursor.Seek(append(bytes.Clone(prefix), bytes.Repeat([]byte{0xff}, longestKey)...))
		for k, v := cursor.Prev(); k != nil && bytes.HasPrefix(k, prefix); k, v = cursor.Prev() {
			if !yield(k, v) {
				return
			}
		}
	}
}

// keys returns copies of the first keys under a prefix, for a caller that will write.
func (tx *Tx) keys(b bucket, prefix key, limit int) (first []key) {
	for k := range tx.scan(b, prefix) {
		if len(first) >= limit {
			break
		}
		first = append(first, bytes.Clone(k))
	}
	return first
}

// deleteSome deletes the first keys under a prefix, and returns how many.
func (tx *Tx) deleteSome(b bucket, prefix key, limit int) int {
	doomed := tx.keys(b, prefix, limit)
	for _, k := range doomed {
		tx.put(b, k, nil)
	}
	return len(doomed)
}

// deleteWhere deletes those of a server's keys that match.
func (tx *Tx) deleteWhere(b bucket, s ServerID, matches func(key) bool) {
	var doomed []key
	for k := range tx.scan(b, serverKey(s)) {
		if matches(k) {
			doomed = append(doomed, bytes.Clone(k))
		}
	}
	for _, k := range doomed {
		tx.put(b, k, nil)
	}
}
