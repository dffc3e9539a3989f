package backup

import (
	"os"
	"path/filepath"
	"slices"
	"time"
)

const nameLayout = "chessbot-2006-01-02T15-04-05Z.db" // Such names sort by age.

// A Folder holds backups. Its other files are left alone. The empty Folder has none.
type Folder string

type file struct {
	path string
	made time.Time // A backup that is dated ahead has the zero time.
}

// Newest returns the newest backup and when it was made, or "" and the zero time.
func (f Folder) Newest() (path string, made time.Time) {
	if all := f.list(); len(all) > 0 {
		return all[len(all)-1].path, all[len(all)-1].made
	}
	return "", time.Time{}
}

// list returns the backups, oldest first. Those that a wrong clock has dated ahead count as the oldest,
// or else they would push every new one out.
func (f Folder) list() (all []file) {
	entries, _ := os.ReadDir(string(f)) // An unusable folder fails the backup itself.
	for _, entry := range entries {
		made, err := time.Parse(nameLayout, entry.Name())
		if made.After(time.Now()) {
			made = time.Time{}
		}
		if err == nil {
			all = append(all, file{filepath.Join(string(f), entry.Name()), made})
		}
	}
	slices.SortStableFunc(all, func(a, b file) int { return a.made.Compare(b.made) })
	return all
}
