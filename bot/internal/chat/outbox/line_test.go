package outbox

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"chessbot/storage"
)

func TestBoardsGoFirstAndKeepTheirOrder(t *testing.T) {
	var l lines
	slots := map[string]*slot{}
	for _, name := range []string{"reply 1", "reply 2", "board 1", "post", "board 2", "direct board"} {
		slots[name] = &slot{urgent: strings.Contains(name, "board"), direct: name == "direct board"}
		l.join(storage.Place{}, slots[name])
	}
	var order []string
	for len(slots) > 0 {
		admitted := slices.DeleteFunc(slices.Sorted(maps.Keys(slots)), func(name string) bool { return !slots[name].admitted })
		order = append(order, strings.Join(admitted, " + "))
		l.leave(storage.Place{}, slots[admitted[0]])
		delete(slots, admitted[0])
	}
	want := []string{"reply 1", "board 1", "board 2", "direct board + reply 2", "reply 2", "post"}
	if !slices.Equal(order, want) || len(l.waiting) > 0 {
		t.Errorf("the turns were %q, and %d lines are kept", order, len(l.waiting))
	}
}

func TestOnlyRepliesAreDropped(t *testing.T) {
	var o Outbox
	joined := func(count int, member func(int) storage.UserID) (n int) {
		for i := range count {
			if o.lines.join(storage.Place{}, &slot{member: member(i)}) {
				n++
			}
		}
		return n
	}
	own := joined(50, func(int) storage.UserID { return 1 })
	others := joined(500, func(i int) storage.UserID { return storage.UserID(2 + i) })
	if own != 20 || others != 180 || o.Overloaded(storage.Place{}) {
		t.Errorf("%d of one member's replies wait, and %d of the others'", own, others)
	}
	if owed := joined(500, func(int) storage.UserID { return 0 }); owed != 500 || !o.Overloaded(storage.Place{}) {
		t.Errorf("%d of 500 owed messages wait", owed)
	}
}
