package chess

import (
	"iter"
	"math/bits"
)

// A Square is numbered rank by rank: a1 is 0, b1 is 1 and h8 is 63.
type Square uint8

func squareAt(file, rank int) Square { return Square(rank*8 + file) }

// ParseSquare reads a name such as "e4", in either letter case.
func ParseSquare(name string) (s Square, ok bool) {
	if len(name) != 2 {
		return 0, false
	}
	const caseBit = 'a' - 'A'
	file, rank := (name[0]|caseBit)-'a', name[1]-'1'
	if file > 7 || rank > 7 {
		return 0, false
	}
	return squareAt(int(file), int(rank)), true
}

// File counts from 0 for the a-file.
func (s Square) File() int { return int(s & 7) }

// Rank counts from 0 for White's back rank.
func (s Square) Rank() int { return int(s >> 3) }

// String returns a name such as "e4".
func (s Square) String() string { return string([]byte{'a' + byte(s.File()), '1' + byte(s.Rank())}) }

// Set masks its shift, as table look-ups mask their index, so that the
// compiler drops the range check.
func (s Square) Set() SquareSet { return 1 << (s & 63) }

// A SquareSet is a bitboard: bit n stands for Square n.
type SquareSet uint64

const (
	allSquares  SquareSet = 1<<64 - 1
	fileA       SquareSet = 0x0101010101010101
	fileH                 = fileA << 7
	rank1       SquareSet = 0xff
	rank8                 = rank1 << 56
	endRanks              = rank1 | rank8
	darkSquares SquareSet = 0xaa55aa55aa55aa55
)

func fileSet(file int) SquareSet { return fileA << file }
func rankSet(rank int) SquareSet { return rank1 << (8 * rank) }

// homeRank returns the nth rank as a side counts them, from 0.
func homeRank(c Color, n int) SquareSet { return rank1 << ((8 * (n ^ 7*int(c))) & 63) }

// Count returns the number of squares in the set.
func (s SquareSet) Count() int { return bits.OnesCount64(uint64(s)) }

// All yields the squares in ascending order.
func (s SquareSet) All() iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(rest.first()) {
				return
			}
		}
	}
}

// Has reports whether a square is in the set.
func (s SquareSet) Has(q Square) bool { return s&q.Set() != 0 }
func (s SquareSet) several() bool     { return s&(s-1) != 0 }
func (s SquareSet) first() Square     { return Square(bits.TrailingZeros64(uint64(s))) }
func (s SquareSet) last() Square      { return Square(bits.Len64(uint64(s)) - 1) }

// shifted moves every square by a step of either sign. The caller keeps them on the board.
func (s SquareSet) shifted(step int) SquareSet { return SquareSet(bits.RotateLeft64(uint64(s), step)) }
