package matching

import (
	"math/bits"
	"slices"
)

// A Weight is a long signed integer, lowest word first. Those of one graph have one length.
type Weight []uint64

// Add adds a value, shifted left by so many bits.
func (w Weight) Add(value, shift int) {
	shift++ // Weights are kept doubled, so that every dual is whole.
	v, sign := uint64(value), uint64(int64(value)>>63)
	word, bit := shift/64, shift%64
	var carry uint64
	w[word], carry = bits.Add64(w[word], v<<bit, 0)
	next := sign<<bit | v>>(64-bit)
	for i := word + 1; i < len(w) && next+carry != 0; i++ {
		w[i], carry = bits.Add64(w[i], next, carry)
		next = sign
	}
}

func (w Weight) setSum(a, b Weight) {
	var carry uint64
	a, b = a[:len(w)], b[:len(w)]
	for i := range w {
		w[i], carry = bits.Add64(a[i], b[i], carry)
	}
}

func (w Weight) setDifference(a, b Weight) {
	var borrow uint64
	a, b = a[:len(w)], b[:len(w)]
	for i := range w {
		w[i], borrow = bits.Sub64(a[i], b[i], borrow)
	}
}

func (w Weight) less(other Weight) bool {
	top := len(w) - 1
	if w[top] != other[top] {
		return int64(w[top]) < int64(other[top])
	}
	for i := top - 1; i >= 0; i-- {
		if w[i] != other[i] {
			return w[i] < other[i]
		}
	}
	return false
}

func (w Weight) zero() bool {
	return !slices.ContainsFunc(w, func(word uint64) bool { return word != 0 })
}

// halve is for a weight that is not negative.
func (w Weight) halve() {
	var low uint64
	for i := len(w) - 1; i >= 0; i-- {
		w[i], low = w[i]>>1|low<<63, w[i]&1
	}
}
