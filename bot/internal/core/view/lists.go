package view

import (
	"iter"

	"chessbot/bot/internal/lang/text"
)

const pageSize = 10 // entries fit a phone's screen, and Discord's 2,000 characters

// A Page is a part of a list.
type Page[T any] struct {
	Entries []T
	Next    int // the number of the following page, if there is one
}

// PageOf reads no further into a list than a page, which counts from 1.
func PageOf[T any](list iter.Seq[T], number int) (Page[T], error) {
	return PageOfSize(list, number, pageSize)
}

func (p Page[T]) Pointer(command string) []text.Message {
	if p.Next == 0 {
		return nil
	}
	return []text.Message{text.M("games.more", "Command", command, "Page", p.Next)}
}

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

func OnPage[T any](all []T, page, size int) []T {
	return all[min(page*size, len(all)):min((page+1)*size, len(all))]
}
