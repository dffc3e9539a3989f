package view

import (
	"iter"

	"chessbot/bot/internal/lang/text"
)

// pageSize entries fit a phone's screen, and Discord's 2,000 characters.
const pageSize = 10

// A Page is a part of a list.
type Page[T any] struct {
	Entries []T
	// Next is the number of the following page, if there is one.
	Next int
}

// PageOf reads no further into a list than a page, which counts from 1.
func PageOf[T any](list iter.Seq[T], number int) (Page[T], error) {
	return PageOfSize(list, number, pageSize)
}

// Pointer tells how to get the next page from a command, if there is one.
func (p Page[T]) Pointer(command string) []text.Message {
	if p.Next == 0 {
		return nil
	}
	return []text.Message{text.M("games.more", "Command", command, "Page", p.Next)}
}

// PageOfSize is PageOf for pages of another length.
func PageOfSize[T any](list iter.Seq[T], number, size int) (p Page[T], err error) {
	seen := 0
	for entry := range list {
		if seen/size >= number {
			p.Next = number + 1
			break
		}
		if seen/size == number-1 {
			p.Entries = append(p.Entries, entry)
		}
		seen++
	}
	if len(p.Entries) == 0 && number != 1 {
		return p, text.Refuse("input.no_page", "Page", number)
	}
	return p, nil
}

// OnPage returns a page of a slice. Its pages count from zero.
func OnPage[T any](all []T, page, size int) []T {
	return all[min(page*size, len(all)):min((page+1)*size, len(all))]
}
