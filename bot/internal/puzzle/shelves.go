package puzzle

import (
	"container/heap"
	"slices"
)

// mostKept rows leave room for reading the file within 30 MB.
const mostKept = 60_000

// shelves keep the most popular rows of each hundred rating points. Once they are full, the
// fullest gives way, so that the easy puzzles, which are the best liked, do not take all the room.
type shelves struct {
	byRating [40]shelf
	size     int
}

func (s *shelves) of(r row) *shelf { return &s.byRating[min(int(r.rating)/100, len(s.byRating)-1)] }

func (s *shelves) fullest() *shelf {
	fullest := &s.byRating[0]
	for i := range s.byRating {
		if len(s.byRating[i]) > len(*fullest) {
			fullest = &s.byRating[i]
		}
	}
	return fullest
}

// want reports whether a row of that rating and popularity would stay.
func (s *shelves) want(r row) bool {
	own := *s.of(r)
	return s.size < mostKept || len(own)+1 < len(*s.fullest()) || r.popularity > own[0].popularity
}

func (s *shelves) add(r row) {
	heap.Push(s.of(r), r)
	if s.size < mostKept {
		s.size++
	} else {
		heap.Pop(s.fullest())
	}
}

func (s *shelves) all() []row { return slices.Concat(s.byRating[:]...) }

// A shelf is a heap, with the least popular on top.
type shelf []row

func (s shelf) Len() int           { return len(s) }
func (s shelf) Less(i, j int) bool { return s[i].popularity < s[j].popularity }
func (s shelf) Swap(i, j int)      { s[i], s[j] = s[j], s[i] }
func (s *shelf) Push(r any)        { *s = append(*s, r.(row)) }

func (s *shelf) Pop() any {
	last := len(*s) - 1
	(*s)[last], *s = row{}, (*s)[:last]
	return nil
}
