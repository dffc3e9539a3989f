package storage

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"testing"
)

var words = Table[string]{Name: "words"}

func listed(records iter.Seq2[[]uint64, string]) (all string) {
	for at, word := range records {
		all += fmt.Sprint(at, word)
	}
	return all
}

func TestTablesKeepServersApartAndKeysInOrder(t *testing.T) {
	s := newStore(t)
	view(t, s, func(tx *Tx) {
		if _, found := words.Get(tx, 1, 1); found || listed(words.Scan(tx, 1))+listed(words.ScanBack(tx, 1)) != "" {
			t.Error("an unused table has records")
		}
	})
	update(t, s, func(tx *Tx) {
		words.Put(tx, "c", 1, 256, 1)
		words.Put(tx, "b", 1, 2, 9)
		words.Put(tx, "a", 1, 2, 1)
		words.Put(tx, "z", 2, 2, 1)
	})
	view(t, s, func(tx *Tx) {
		for got, want := range map[string]string{
			listed(words.Scan(tx, 1)):           "[2 1]a[2 9]b[256 1]c",
			listed(words.Scan(tx, 1, 2)):        "[2 1]a[2 9]b",
			listed(words.ScanFrom(tx, 1, 2, 2)): "[2 9]b[256 1]c",
			listed(words.ScanBack(tx, 1, 2)):    "[2 9]b[2 1]a",
			listed(words.ScanBack(tx, 2)):       "[2 1]z",
		} {
			if got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	})
	update(t, s, func(tx *Tx) {
		if got := tx.Servers(); !slices.Equal(got, []ServerID{1, 2}) {
			t.Errorf("servers %v", got)
		}
		words.Delete(tx, 1, 2)
		tx.DeleteServer(2)
		if got := listed(words.Scan(tx, 1)) + listed(words.Scan(tx, 2)); got != "[256 1]c" {
			t.Errorf("left %q", got)
		}
	})
}

func TestAFailedUpdateLeavesNothingInANewTable(t *testing.T) {
	s, refused := newStore(t), errors.New("no")
	if err := s.Update(func(tx *Tx) error { words.Put(tx, "a", 1); return refused }); !errors.Is(err, refused) {
		t.Fatal(err)
	}
	view(t, s, func(tx *Tx) {
		if got := tx.Servers(); len(got) > 0 {
			t.Errorf("servers %v", got)
		}
	})
}

func TestARecordOfAnotherTypeFailsItsTransaction(t *testing.T) {
	s := newStore(t)
	update(t, s, func(tx *Tx) { Table[int]{Name: "words"}.Put(tx, 7, 1) })
	if err := s.View(func(tx *Tx) error { listed(words.Scan(tx, 1)); return nil }); err == nil {
		t.Error("a number was read as a word")
	}
}

type list struct{ Numbers []int }

func (l list) Clone() list { return list{slices.Clone(l.Numbers)} }

func TestARememberedRecordIsACopyOfWhatIsStored(t *testing.T) {
	s, lists := newStore(t), Table[list]{Name: "lists"}
	update(t, s, func(tx *Tx) {
		for want := range 2 {
			lists.Put(tx, list{[]int{want}}, 1)
			for range 3 {
				got, _ := lists.Get(tx, 1)
				if got.Numbers[0] != want {
					t.Errorf("got %v, want %d", got, want)
				}
				got.Numbers[0] = -1
			}
		}
	})
}
