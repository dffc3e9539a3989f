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

	"chessbot/bot/internal/command"
	"chessbot/bot/internal/match"
	"chessbot/bot/internal/text"
	"chessbot/storage"
)

// ConsoleOptions configure RunConsole. The zero value is the defaults.
type ConsoleOptions struct {
	Language string // "en" or "ko"
	Plain    bool   // boards without coordinates or commentary
	Database string // where the game is kept; nowhere if empty
	Engine   string // a UCI program; "stockfish" if empty
	Prompt   string // written before each line is read
}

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
	defer func() { err = errors.Join(err, store.Close()) }()

	config := defaultConfig()
	config.Engine = cmp.Or(options.Engine, config.Engine)
	service := newService(config, store, slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn})))
	defer service.Engine.Close()
	service.Language = options.Language

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	c := &console{ConsoleOptions: options, commands: service, out: bufio.NewWriter(out), opened: time.Now()}
	return c.run(ctx, readLines(ctx, in))
}

type console struct {
	ConsoleOptions
	commands *command.Service
	out      *bufio.Writer // it keeps the first error for Flush

	// The clock goes on from where a kept game left it.
	opened  time.Time
	resumed storage.Uptime
	game    *storage.Game // the running one, or nil
}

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

func (c *console) run(ctx context.Context, lines <-chan string) error {
	if err := c.commands.Store.View(func(tx *storage.Tx) error { c.game = tx.Game(command.ConsolePlace); return nil }); err != nil {
		return err
	}
	if c.game != nil {
		c.resumed = c.game.TurnBegan
	}
	c.say(text.M("console.greeting"))
	for ctx.Err() == nil {
		if thought, ok := c.commands.Think(ctx, command.ConsolePlace); ok {
			c.show(ctx, c.commands.PlayThought(c.request(command.Unasked), thought))
		}
		c.write(c.Prompt)
		if err := c.out.Flush(); err != nil {
			return err
		}
		select {
		case line, ok := <-lines:
			if !ok || c.handle(ctx, line) {
				return c.out.Flush()
			}
		case <-c.timer():
			c.show(ctx, c.commands.Tick(c.request(command.Unasked)))
		case <-ctx.Done():
		}
	}
	return c.out.Flush()
}

func (c *console) timer() <-chan time.Time {
	if c.game == nil {
		return nil
	}
	return time.After(max(c.commands.Due(c.game).Since(c.request(command.Unasked).Uptime), time.Second))
}

func (c *console) request(via command.Via) command.Request {
	return command.Request{
		Via: via, Place: command.ConsolePlace, At: time.Now(), Uptime: c.resumed.Add(time.Since(c.opened)),
		Member: command.Member{Player: match.Player{ID: 1, Name: "Player"}, Manager: true},
	}
}

// handle runs one line, and reports whether it was the last.
func (c *console) handle(ctx context.Context, line string) (quit bool) {
	req := c.request(command.Console)
	if req.Text = command.Normalise(line); req.Text == "" {
		return false
	}
	c.commands.Recognise(&req, req.Text) // takes off the prefix, if it is there
	req.Via = command.Console
	quit = strings.EqualFold(strings.TrimSpace(req.Text), "end")
	if quit && c.game == nil {
		return true
	}
	c.show(ctx, c.commands.Handle(req))
	return quit
}

func (c *console) show(ctx context.Context, out command.Outcome) {
	if out.Game != nil {
		if c.game = out.Game; c.game.Ending != nil {
			c.game = nil
		}
		c.commands.Answered(command.ConsolePlace)
	}
	if out.Reply == nil {
		return
	}
	m := out.Reply.Terminal(c.Plain)
	c.write(m.Text)
	if m.File != nil {
		c.save(m.File)
	}
	if out.Report != nil && c.out.Flush() == nil {
		c.show(ctx, command.Outcome{Reply: out.Report(ctx)})
	}
}

// save puts a picture among the temporary files, where it overwrites nothing.
func (c *console) save(file *command.File) {
	f, err := os.CreateTemp("", "chessbot-*-"+file.Name)
	if err == nil {
		_, err = f.Write(file.Data)
		err = errors.Join(err, f.Close())
	}
	if err != nil {
		c.say(text.Raw("⚠ " + err.Error()))
		return
	}
	c.say(text.M("console.saved", "File", f.Name()))
}

func (c *console) say(m text.Message) { c.write(text.Printer{Language: c.Language}.Print(m) + "\n") }

func (c *console) write(s string) { _, _ = c.out.WriteString(s) }
