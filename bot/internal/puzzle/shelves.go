package puzzle

import (
	"container/heap"
	"slices"
)

// mostKept rows take under 20 MB.
const mostKept = 100_000

// shelves keep the most popular rows of each hundred rating points. Once they are full, the
// fullest gives way, so that the easy puzzles, which are the best liked, do not take all the room.
type shelves struct {
	byRating [40]shelf
	size     int
}

func (s *shelves) offer(r row) {
	heap.Push(&s.byRating[min(int(r.rating)/100, len(s.byRating)-1)], r)
	if s.size < mostKept {
		s.size++
		return
	}
	fullest := &s.byRating[0]
	for i := range s.byRating {
		if len(s.byRating[i]) > len(*fullest) {
			fullest = &s.byRating[i]
		}
	}
	heap.Pop(fullest)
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
