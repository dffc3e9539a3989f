package picture

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"slices"
)

// This is as much of RFC 1951 as a board needs: one block, under one Huffman table, with copies
// from two distances.

// A bitString has up to longestBits bits, the first one lowest, above a byte that counts them.
type bitString uint64

const longestBits = 56

func bitsOf(value, count int) bitString { return bitString(value<<8 | count) }
func (s bitString) count() uint         { return uint(s & 0xff) }
func (s bitString) then(next bitString) bitString {
	return s + next>>8<<(8+s.count()) + next&0xff
}

// A bitWriter packs bit strings into bytes.
type bitWriter struct {
	bytes   []byte
	pending uint64
	count   uint // of pending bits, fewer than eight
}

func (w *bitWriter) write(strings ...bitString) {
	out, pending, count := w.bytes, w.pending, w.count
	for _, s := range strings {
		pending, count = pending|uint64(s>>8)<<count, count+s.count()
		out = binary.LittleEndian.AppendUint64(out, pending)[:len(out)+int(count/8)]
		pending, count = pending>>(count&^7), count%8
	}
	w.bytes, w.pending, w.count = out, pending, count
}

// finish ends the last byte.
func (w *bitWriter) finish() []byte {
	w.write(bitsOf(0, 7))
	return w.bytes
}

// A token is a pixel, or a copy of some that came before.
type token struct {
	symbol int
	extra  bitString // the rest of a copy's length, and its distance
}

const (
	endOfBlock = 256
	symbols    = 278 // enough for a copy of 82 pixels, which is more than a square's width
	// The distance code has two symbols of one bit: 0, for one pixel back, and this, for 513 to 768.
	farSymbol, farBase = 18, 513
)

// tokens codes a row of a square, which may copy from the row above it, so many bytes back.
func tokens(row, above []uint8, stride int) (all []token) {
	const shortestCopy = 3
	for x := 0; x < len(row); {
		run, same := 0, 0
		for x > 0 && x+run < len(row) && row[x+run] == row[x-1] {
			run++
		}
		for x+same < len(above) && row[x+same] == above[x+same] {
			same++
		}
		switch {
		case same > max(run+1, shortestCopy):
			all, x = append(all, copyOf(same, bitsOf(1, 1).then(bitsOf(stride-farBase, 8)))), x+same
		case run >= shortestCopy:
			all, x = append(all, copyOf(run, bitsOf(0, 1))), x+run
		default:
			all, x = append(all, token{symbol: int(row[x])}), x+1
		}
	}
	return all
}

func copyOf(length int, distance bitString) token {
	n := length - 3
	extra := max(bits.Len(uint(n))-3, 0)
	return token{endOfBlock + 1 + 4*extra + n>>extra, bitsOf(n&(1<<extra-1), extra).then(distance)}
}

// A huffman table has each symbol's code.
type huffman [symbols]bitString

// newHuffman gives every symbol a code, and shorter ones to those that were counted more often.
func newHuffman(counts [symbols]int) *huffman {
	type tree struct {
		weight int
		leaves []int
	}
	// A floor under the weights keeps the rarest within the 15 bits that are allowed.
	floor, forest := slices.Max(counts[:])/128+1, []tree{}
	for symbol, count := range counts {
		forest = append(forest, tree{max(count, floor), []int{symbol}})
	}
	var lengths [symbols]int
	for len(forest) > 1 {
		slices.SortStableFunc(forest, func(a, b tree) int { return cmp.Compare(a.weight, b.weight) })
		joined := tree{forest[0].weight + forest[1].weight, slices.Concat(forest[0].leaves, forest[1].leaves)}
		for _, symbol := range joined.leaves {
			lengths[symbol]++
		}
		forest = append(forest[2:], joined)
	}

	table, code := new(huffman), 0
	for length := 1; length <= 15; length, code = length+1, code<<1 {
		for symbol := range lengths {
			if lengths[symbol] == length {
				table[symbol], code = highestFirst(code, length), code+1
			}
		}
	}
	return table
}

func highestFirst(code, length int) bitString {
	return bitsOf(int(bits.Reverse16(uint16(code))>>(16-length)), length)
}

// encode appends the bits of some tokens, in as few strings as hold them.
func (h *huffman) encode(strings []bitString, all []token) []bitString {
	var last bitString
	for _, t := range all {
		next := h[t.symbol].then(t.extra)
		if last.count()+next.count() > longestBits {
			strings, last = append(strings, last), 0
		}
		last = last.then(next)
	}
	return append(strings, last)
}

// header begins the only block. It lists the table's code lengths, at four bits each.
func (h *huffman) header() []bitString {
	const final, dynamic, lengthCodes, repeatCodes = 1, 2, 19, 3
	header := []bitString{bitsOf(final, 1), bitsOf(dynamic, 2), bitsOf(symbols-257, 5), bitsOf(farSymbol, 5), bitsOf(lengthCodes-4, 4)}
	header = append(header, bitsOf(0, 3*repeatCodes)) // which come first, and are not used
	header = append(header, slices.Repeat([]bitString{bitsOf(4, 3)}, lengthCodes-repeatCodes)...)
	for _, code := range h {
		header = append(header, highestFirst(int(code.count()), 4))
	}
	for _, length := range [...]int{0: 1, farSymbol: 1} {
		header = append(header, highestFirst(length, 4))
	}
	return header
}
