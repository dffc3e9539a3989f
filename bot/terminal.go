package bot

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"sync"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/core/worker"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

// A terminal is the console's outbox.
type terminal struct {
	ConsoleOptions

	mu  sync.Mutex
	out io.Writer
	// err is that of the first write that failed.
	err error
	// prompted is set if the prompt is the last thing on the screen.
	prompted bool
}

func (*terminal) Access(context.Context, storage.Place, club.Origin) (view.Access, error) {
	return view.Access{Console: true}, nil
}

func (*terminal) OpenThread(context.Context, storage.Place, storage.MessageID, string) (storage.ChannelID, error) {
	return 0, errors.ErrUnsupported
}

func (*terminal) Delete(context.Context, storage.Place, storage.MessageID) {}

// save puts a picture among the temporary files, where it overwrites nothing.
func (t *terminal) save(file view.DrawnFile) {
	f, err := os.CreateTemp("", "chessbot-*-"+file.Name)
	if err == nil {
		_, err = f.Write(file.Data)
		err = errors.Join(err, f.Close())
	}
	if err != nil {
		t.say(text.Raw("⚠ " + err.Error()))
		return
	}
	t.say(text.M("console.saved", "File", f.Name()))
}

func (t *terminal) say(m text.Message) { t.write(text.Printer{Language: t.Language}.Print(m) + "\n") }

func (t *terminal) write(s string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	_, err := io.WriteString(t.out, s)
	t.err, t.prompted = cmp.Or(t.err, err), false
}

// prompt shows the prompt unless it is there already, and returns the failure of any write so far.
func (t *terminal) prompt() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.prompted && t.err == nil {
		_, t.err = io.WriteString(t.out, t.Prompt)
	}
	t.prompted = true
	return t.err
}

// entered says that a line has been typed after the prompt.
func (t *terminal) entered() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.prompted = false
}

func (t *terminal) failure() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.err
}

func (*terminal) Covers(club.Venue, storage.Place) bool { return true }

func (*terminal) CanPost(storage.ServerID, club.Venue) bool { return true }

func (*terminal) ArchiveThread(context.Context, storage.Place) error { return nil }

// Post writes at once, since a terminal has no budget.
func (t *terminal) Post(l worker.Message) func(context.Context) (storage.MessageID, error) {
	m := l.Terminal(t.Plain)
	t.write(m.Text)
	for _, file := range m.Files {
		t.save(file)
	}
	return func(context.Context) (storage.MessageID, error) { return 0, nil }
}

func (*terminal) Edit(context.Context, storage.Place, storage.MessageID, *view.Reply) error {
	return worker.ErrCannotEdit
}

func (*terminal) Keep(storage.MessageID) func() { return func() {} }
