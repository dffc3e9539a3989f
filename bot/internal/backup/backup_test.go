package backup

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

func TestAFullDiskCostsTheOldestButNeverTheLastSoundOne(t *testing.T) {
	for _, c := range []struct {
		before string // a backup a letter, oldest first; capitals are sound
		room   int    // for so many
		after  string
	}{
		{"ABC", 3, "BCN"},
		{"ABC", 1, "C"},
		{"Abc", 3, "AcN"},
		{"aBc", 1, "B"},
		{"ABCDEFG", 9, "BCDEFGN"},
		{"", 0, ""},
	} {
		f := Folder{Dir: t.TempDir(), Log: slog.New(slog.DiscardHandler)}
		letter := func(path string) string { data, _ := os.ReadFile(path); return string(data) }
		f.Sound = func(path string) bool { return letter(path) < "a" }
		f.Write = func(_ context.Context, path string) error {
			if len(f.list()) >= c.room {
				return &os.PathError{Err: syscall.ENOSPC}
			}
			return os.WriteFile(path, []byte("N"), 0o600)
		}
		for day, old := range []byte(c.before) {
			name := time.Unix(0, 0).UTC().AddDate(0, 0, day).Format(nameLayout)
			if err := os.WriteFile(filepath.Join(f.Dir, name), []byte{old}, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		err, after := f.add(t.Context()), ""
		for _, path := range f.list() {
			after += letter(path)
		}
		if after != c.after || (err == nil) != (c.room > 1) {
			t.Errorf("%q with room for %d: got %q (%v), want %q", c.before, c.room, after, err, c.after)
		}
	}
}
