package storage

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

func TestScrubLeavesNoTraceOfADeletedRecordAndHarmsNoOther(t *testing.T) {
	path := filepath.Join(t.TempDir(), "scrub.db")
	s, err := Open(path)
	must(t, err)
	names := Table[string]{Name: "names"}
	for i := range uint64(300) {
		update(t, s, func(tx *Tx) {
			names.Put(tx, strings.Repeat("leaver", int(i)*10), 1, i)
			names.Put(tx, "stayer", 2, i)
		})
	}
	update(t, s, func(tx *Tx) { names.Delete(tx, 1) })
	holdsName := func() bool {
		data, err := os.ReadFile(path)
		must(t, err)
		return bytes.Contains(data, []byte("leaver"))
	}
	if !holdsName() {
		t.Fatal("the deleted records are gone without a scrub, so this test shows nothing")
	}

	var others sync.WaitGroup
	others.Go(func() {
		for i := range uint64(100) {
			update(t, s, func(tx *Tx) { names.Put(tx, "stayer", 3, i) })
		}
	})
	must(t, s.Scrub(t.Context()))
	others.Wait()
	must(t, s.Close())
	if holdsName() {
		t.Error("a deleted record is still in the file")
	}
	_, err = CheckWith(path, func(tx *Tx) error {
		if kept := len(slices.Collect(names.Keys(tx, 2))) + len(slices.Collect(names.Keys(tx, 3))); kept != 400 {
			t.Errorf("%d of 400 other records are left", kept)
		}
		return nil
	})
	must(t, err)
}
