package view

import (
	"slices"
	"strings"
	"testing"
	"time"

	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

func TestTheButtonsOfOldMessagesStayReadable(t *testing.T) {
	for id, want := range map[string]ButtonID{
		"seat false 4 0 0":     {Subject: Vacancy, Game: 4},
		"challenge true 9 0 0": {Subject: Challenge, Declines: true, Game: 9},
		"draw false 4 1 3":     {Subject: "draw", Game: 4, By: chess.Black, Revision: 3},
	} {
		if got, ok := ParseButtonID(id); !ok || got != want || got.String() != id {
			t.Errorf("%s: got %+v", id, got)
		}
	}
	for _, id := range []string{"", "draw", "draw false 4 2 3", "draw false -1 0 0"} {
		if _, ok := ParseButtonID(id); ok {
			t.Errorf("%q was read", id)
		}
	}
}

func TestClockFaces(t *testing.T) {
	for left, want := range map[time.Duration]string{
		59500 * time.Millisecond: "1:00", 59 * time.Minute: "59:00", 90 * time.Minute: "1 h 30 min", 50 * time.Hour: "2 d 2 h",
	} {
		if got := (text.Printer{}).Print(clockFace(left)); got != want {
			t.Errorf("%v: got %s, want %s", left, got, want)
		}
	}
}

func TestPages(t *testing.T) {
	list := slices.Values(make([]int, 2*pageSize+1))
	for number, want := range map[int][2]int{1: {pageSize, 2}, 2: {pageSize, 3}, 3: {1, 0}, 4: {}, 0: {}} {
		p, err := PageOf(list, number)
		if (err != nil) != (want[0] == 0) || err == nil && [2]int{len(p.Entries), p.Next} != want {
			t.Errorf("page %d: %d entries, next %d (%v)", number, len(p.Entries), p.Next, err)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	seat := storage.Seat{State: storage.Taken, Member: 1, Name: "*a\"\n]"}
	if got, want := (text.Printer{}).Print(Formatter{}.Name(seat)), `\*a" \]`; got != want {
		t.Errorf("in a list: got %s, want %s", got, want)
	}
	long := storage.Seat{State: storage.Taken, Member: 1, Name: strings.Repeat("_", 32)}
	if got, want := (text.Printer{}).Print(Formatter{}.ShortName(long)), strings.Repeat(`\_`, 13)+"…"; got != want {
		t.Errorf("in a crowded list: got %s, want %s", got, want)
	}
}
