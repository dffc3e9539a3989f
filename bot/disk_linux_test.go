package bot

import (
	"os"
	"path/filepath"
	"strconv"
	"syscall"
)

// "disk full" puts a read-only descriptor in the place of the database's, so
// that every write fails. "disk free" puts a writable one back.
func init() {
	verbs["disk"] = func(s step) {
		database, err := filepath.EvalSymlinks(s.config.Database)
		s.Check(err)
		descriptors, err := filepath.Glob("/proc/self/fd/*")
		s.Check(err)
		for _, path := range descriptors {
			if target, _ := os.Readlink(path); target == database {
				old, _ := strconv.Atoi(filepath.Base(path))
				replacement, err := syscall.Open(database, map[string]int{"full": os.O_RDONLY, "free": os.O_RDWR}[s.args[0]], 0)
				s.Check(err)
				s.Check(syscall.Dup3(replacement, old, syscall.O_CLOEXEC))
				s.Check(syscall.Close(replacement))
				return
			}
		}
		s.Fatalf("the database is not open")
	}
}
