package puzzle

import (
	"container/heap"
	"slices"
)

// mostKept rows leave room for reading the file within 30 MB.
const mostKept = 60_000

// ratingBuckets keep the most popular rows of each hundred rating points. Once they are full, the
// fullest gives way, so that the easy puzzles, which are the best liked, do not take all the room.
type ratingBuckets struct {
	byRating [40]bucket
	size     int
}

func (s *ratingBuckets) of(r row) *bucket {
	return &s.byRating[min(int(r.rating)/100, len(s.byRating)-1)]
}

func (s *ratingBuckets) fullest() *bucket {
	fullest := &s.byRating[0]
	for i := range s.byRating {
		if len(s.byRating[i]) > len(*fullest) {
			fullest = &s.byRating[i]
		}
	}
	return fullest
}

// want reports whether a row of that rating and popularity would stay.
func (s *ratingBuckets) want(r row) bool {
	own := *s.of(r)
	return s.size < mostKept || len(own)+1 < len(*s.fullest()) || r.popularity > own[0].popularity
}

func (s *ratingBuckets) add(r row) {
	heap.Push(s.of(r), r)
	if s.size < mostKept {
		s.size++
	} else {
		heap.Pop(s.fullest())
	}
}

func (s *ratingBuckets) all() []row { return slices.Concat(s.byRating[:]...) }

// A bucket is a heap, with the least popular on top.
type bucket []row

func (s bucket) Len() int           { return len(s) }
func (s bucket) Less(i, j int) bool { return s[i].popularity < s[j].popularity }
func (s bucket) Swap(i, j int)      { s[i], s[j] = s[j], s[i] }
func (s *bucket) Push(r any)        { *s = append(*s, r.(row)) }

func (s *bucket) Pop() any {
	last := len(*s) - 1
	(*s)[last], *s = row{}, (*s)[:last]
	return nil
}
