package search

import (
	"math/bits"

	"chessbot/chess"
)

// A table remembers searched positions, which other orders of moves reach again.
type table struct {
	buckets []bucket
	// age counts searches, so that old entries make way.
	age uint8
}

// A bucket fits a cache line.
type bucket [4]entry

const bucketBytes = 64

// An entry whose bound is none is empty.
type entry struct {
	// check is the part of the hash that did not choose the bucket.
	check         uint32
	move          chess.Move
	score, static int16
	depth         int8
	bound         bound
	age           uint8
	_             [3]byte
}

// A bound says how a stored score relates to the true one.
type bound uint8

const (
	none bound = iota
	lower
	upper
	exact = lower | upper
)

func boundOf(score, alpha, beta Score) bound {
	switch {
	case score >= beta:
		return lower
	case score <= alpha:
		return upper
	}
	return exact
}

func newTable(bytes int) table { return table{buckets: make([]bucket, max(bytes/bucketBytes, 1))} }

func (t *table) bucket(hash uint64) *bucket {
	index, _ := bits.Mul64(hash, uint64(len(t.buckets)))
	return &t.buckets[index]
}

func (t *table) probe(hash uint64, ply int) entry {
	b := t.bucket(hash)
	for i := range b {
		if e := b[i]; e.check == uint32(hash) && e.bound != none {
			e.score = int16(fromHere(Score(e.score), -ply))
			return e
		}
	}
	return entry{}
}

// store replaces the position's own entry, or else the one that is worth least.
func (t *table) store(hash uint64, ply, depth int, move chess.Move, score, static Score, kind bound) {
	b := t.bucket(hash)
	worth := func(e *entry) int { return int(e.depth) + int(min(e.bound, 1)) - 4*int(t.age-e.age) }
	slot := &b[0]
	for i := range b {
		if b[i].check == uint32(hash) {
			slot = &b[i]
			break
		}
		if worth(&b[i]) < worth(slot) {
			slot = &b[i]
		}
	}
	if slot.check == uint32(hash) {
		if kind != exact && slot.age == t.age && int(slot.depth) > depth+3 {
			return
		}
		if move == 0 {
			move = slot.move
		}
	}
	*slot = entry{check: uint32(hash), move: move, score: int16(fromHere(score, ply)), static: int16(static), depth: int8(depth),
		bound: kind, age: t.age}
}

// fromHere counts the plies to a win from the position rather than from the root, or with -ply the reverse.
func fromHere(score Score, ply int) Score {
	switch {
	case score >= Decisive:
		return score + Score(ply)
	case score <= -Decisive:
		return score - Score(ply)
	}
	return score
}

// decides reports whether the entry tells on which side of beta the score lies.
func (e entry) decides(beta Score) bool {
	if Score(e.score) >= beta {
		return e.bound&lower != 0
	}
	return e.bound&upper != 0
}

// refine returns the better guess of a static score and the entry's.
func (e entry) refine(static Score) Score {
	if static != -infinite && e.decides(static) && max(Score(e.score), -Score(e.score)) < Decisive {
		return Score(e.score)
	}
	return static
}
