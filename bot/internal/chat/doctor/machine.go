package doctor

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"chessbot/bot/internal/engine"
	"chessbot/bot/internal/puzzle"
	"chessbot/storage"
)

// Database sees whether the bot could open its file, or make it. The second argument is why it must
// not be made, if its backups show that it was lost.
func (r *Report) Database(path string, lost error) {
	err, finding := storage.Inspect(path), path+" opens"
	switch {
	case lost != nil:
		err = lost
	case errors.Is(err, storage.ErrInUse):
		err, finding = nil, path+" is in use, probably by the running bot"
	case errors.Is(err, fs.ErrNotExist):
		err, finding = takesFiles(filepath.Dir(path), "database"), path+" will be made at the first start"
	case errors.Is(err, fs.ErrPermission):
		err = fmt.Errorf("%w; run chessbot as the file's owner", err)
	}
	r.Step("database", finding, err)
}

// takesFiles makes a file in the folder that a setting names, and removes it.
func takesFiles(dir, setting string) error {
	file, err := os.CreateTemp(dir, ".doctor")
	if err != nil {
		return fmt.Errorf("cannot make a file in %s (%w); name a folder that this user may write to in %s", dir,
			errors.Unwrap(err), setting)
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}

// Backups sees whether the bot could write them.
func (r *Report) Backups(dir string) {
	if dir == "" {
		r.warn("backup folder", "backups are off, so a damaged file loses every game; remove backup_dir, or name a folder in it")
		return
	}
	// The bot makes what is missing of the path.
	existing := dir
	for isMissing(existing) && existing != filepath.Dir(existing) {
		existing = filepath.Dir(existing)
	}
	r.Step("backup folder", dir+" can be written", takesFiles(existing, "backup_dir"))
}

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// Puzzles sees whether the host's file can be read, if there is one.
func (r *Report) Puzzles(path string) {
	if path == "" {
		return
	}
	file, err := puzzle.Open(path)
	if err != nil {
		r.fail("puzzles", err.Error()+"; mend the setting puzzles, or remove it to use the built-in ones")
		return
	}
	file.Close()
	r.ok("puzzles", path+" can be read")
}

// Listener sees whether the bot could serve /healthz and /metrics. If the address is taken while the
// database is in use, that is the running bot.
func (r *Report) Listener(address, database string) {
	if address == "" {
		return
	}
	listener, err := net.Listen("tcp", address)
	switch {
	case err == nil:
		r.Step("http_listen", address+" is free", listener.Close())
	case errors.Is(err, syscall.EADDRINUSE) && errors.Is(storage.Inspect(database), storage.ErrInUse):
		r.ok("http_listen", address+" is in use, probably by the running bot")
	default:
		r.fail("http_listen", err.Error()+"; name another address, or remove the setting")
	}
}

// Engine has the UCI program search a position. None is missed unless the host has asked for it.
func (r *Report) Engine(ctx context.Context, name string, askedFor bool) {
	const remedy = "the built-in one stands in; set engine to a UCI program, or remove the setting"
	program, err := exec.LookPath(name)
	if err != nil && (!askedFor || name == "") {
		r.ok("engine", "the built-in one does everything")
		return
	}
	if err == nil {
		err = engine.Try(ctx, program)
	}
	r.optional("engine", program+" answers, and serves level 8 and reviews", err, remedy)
}
