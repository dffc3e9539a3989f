package bot

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/puzzle"
	"chessbot/bot/internal/web"
	"chessbot/storage"
)

// ConsoleOptions configure RunConsole. The zero value is the defaults.
type ConsoleOptions struct {
	// Language is "en" or "ko".
	Language string
	// Plain gives boards without coordinates or commentary.
	Plain bool
	// Database is where the game is kept. If it is empty, the game is not kept.
	Database string
	// Engine is a UCI program. The empty one is "stockfish".
	Engine  string
	Puzzles string // Lichess's file; the built-in puzzles if empty
	// LichessURL is where games are fetched from. None is fetched if it is empty.
	LichessURL string
	// Prompt is written before each line is read.
	Prompt string
}

// consolePlace is where the console plays. Discord has no such channel.
var consolePlace = storage.Place{Server: storage.DirectServer(1)}

// RunConsole plays in a terminal with the commands of the chat, until "end", the
// end of the input or of the context.
func RunConsole(ctx context.Context, options ConsoleOptions, in io.Reader, out io.Writer) (err error) {
	if options.Language != "" && !slices.Contains(text.Languages(), options.Language) {
		return fmt.Errorf("unknown language %q", options.Language)
	}
	if options.Database == "" {
		dir, err := os.MkdirTemp("", "chessbot-")
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(dir) }()
		options.Database = filepath.Join(dir, "console.db")
	}
	store, err := storage.Open(options.Database)
	if err != nil {
		return err
	}
	config := defaultConfig()
	config.Engine = cmp.Or(options.Engine, config.Engine)
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))

	screen := &terminal{ConsoleOptions: options, out: out}
	c := console{newCore(ctx, config, options.Language, store, newConsoleClock(store), log), screen}
	c.worker.Outbox, c.club.Channels = screen, screen
	c.worker.Web = web.NewClient("", cmp.Or(options.LichessURL, "none"), nil)
	defer func() { err = errors.Join(err, c.close(func() {})) }()

	if err := c.loadPuzzles(options.Puzzles); err != nil {
		return err
	}
	club.Memory[puzzle.Library](c.club).Wait()
	screen.say(text.M("console.greeting"))
	if err := c.club.Load([]storage.ServerID{consolePlace.Server}); err != nil {
		return err
	}
	err = c.run(readLines(c.running, in))
	return errors.Join(err, store.Scrub(c.finishing)) // The console has no backups whose rounds would do this.
}

// A console is the core in a terminal.
type console struct {
	*core
	screen *terminal
}

// A consoleClock goes on from where a kept game left it.
type consoleClock struct {
	opened  time.Time
	resumed storage.Uptime
}

func newConsoleClock(store *storage.Store) consoleClock {
	clock := consoleClock{opened: time.Now()}
	_ = store.View(func(tx *storage.Tx) error { // Loading reports a game that cannot be read.
		if g := tx.Game(consolePlace); g != nil {
			clock.resumed = g.TurnBegan
		}
		return nil
	})
	return clock
}

func (c consoleClock) Now(storage.ServerID) (storage.Uptime, bool) {
	return c.resumed.Add(time.Since(c.opened)), true
}

func (consoleClock) NoteAlive(time.Duration) {}

func readLines(ctx context.Context, in io.Reader) <-chan string {
	lines := make(chan string)
	go func() {
		defer close(lines)
		reader := bufio.NewReader(transform.NewReader(in, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
		for {
			line, err := reader.ReadString('\n')
			select {
			case lines <- line:
			case <-ctx.Done():
				return
			}
			if err != nil {
				return
			}
		}
	}()
	return lines
}

// run reads a line only when all is done that followed from the last, the computer's answer included.
func (c console) run(lines <-chan string) error {
	ticks := time.Tick(time.Second)
	for quit := false; ; {
		c.tasks.Settle(consolePlace)
		if quit || c.running.Err() != nil {
			return c.screen.failure()
		}
		if err := c.screen.prompt(); err != nil {
			return err
		}
		select {
		case line, ok := <-lines:
			c.screen.entered()
			quit = !ok || c.handle(line)
		case <-ticks:
			c.tasks.Wake()
			c.inQueue(func() {})
		case <-c.running.Done():
		}
	}
}

func (c console) inQueue(work func()) {
	select {
	case <-c.queues.Run(consolePlace, work):
	case <-c.running.Done():
	}
}

// handle runs one line, and reports whether it was the last.
func (c console) handle(line string) (quit bool) {
	req := command.Request{
		Moment: c.club.Now(consolePlace), Text: command.Normalise(line),
		Member: command.Member{Player: match.Player{ID: 1, Name: "Player"}, Manager: true},
		BotIn:  func(storage.ChannelID) (view.Access, bool) { return view.Access{}, false },
	}
	if req.Text == "" {
		return false
	}
	typed := req // Recognise takes off the prefix, if it is there. All else that it finds holds only for a chat.
	c.commands.Recognise(&typed, req.Text, "")
	req.Via, req.Text = command.Console, typed.Text
	quit = strings.EqualFold(strings.TrimSpace(req.Text), "end")
	if _, running := c.club.Index.At(consolePlace); running || !quit {
		c.inQueue(func() { c.serve(req, func(*command.Request) {}) })
		c.replies.Wait() // A download is answered before the next line is read.
		c.inQueue(func() {})
	}
	return quit
}
