package storage

import (
	"bytes"
	"slices"
	"sync/atomic"
)

// recents spares the decoding of records that are read again at once: a move reads its game to
// change it and to show it, and each game of a round reads the event. An entry serves only for the
// very bytes that it stands for, so neither a failed commit nor an older snapshot can mislead a
// reader. A nil recents keeps nothing.
type recents [1 << slotBits]atomic.Pointer[recent]

const slotBits = 10

type recent struct {
	record []byte
	// value is a cloner, which is never handed out.
	value any
}

type cloner[T any] interface{ Clone() T }

func (r *recents) slot(p Place) *atomic.Pointer[recent] {
	const fibonacci = 0x9e3779b97f4a7c15 // The low bits of an id vary little.
	return &r[(uint64(p.Server)+uint64(p.Channel))*fibonacci>>(64-slotBits)]
}

func (r *recents) keep(p Place, record []byte, value any) {
	if r != nil {
		r.slot(p).Store(&recent{record, value})
	}
}

func recall[T any](r *recents, p Place, record []byte) (value T, ok bool) {
	if r == nil {
		return value, false
	}
	if entry := r.slot(p).Load(); entry != nil && bytes.Equal(entry.record, record) {
		if kept, ok := entry.value.(cloner[T]); ok {
			return kept.Clone(), true
		}
	}
	return value, false
}

// A runningGame has no Ending.
type runningGame struct{ *Game }

func (g runningGame) Clone() runningGame {
	c := *g.Game
	c.Play, c.Offers, c.Notes = g.Play.Clone(), slices.Clone(g.Offers), slices.Clone(g.Notes)
	return runningGame{&c}
}
