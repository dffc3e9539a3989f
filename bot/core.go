package bot

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os/exec"
	"runtime/debug"
	"strconv"
	"sync"
	"time"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/core/worker"
	"chessbot/bot/internal/engine"
	"chessbot/bot/internal/feature"
	"chessbot/bot/internal/puzzle"
	"chessbot/bot/internal/schedule/queue"
	"chessbot/bot/internal/schedule/task"
	"chessbot/storage"
)

// gracePeriod is how long begun commands may take after the order to stop. The process has five seconds.
const gracePeriod = 3500 * time.Millisecond

// A core is all that Discord and the console share: everything but the chat.
type core struct {
	log      *slog.Logger
	store    *storage.Store
	queues   *queue.Queues
	tasks    *task.Runner
	club     *club.Club
	commands *command.Service
	worker   *worker.Worker
	replies  sync.WaitGroup // It counts the replies that are on their way.

	// running ends when the bot is told to stop.
	running context.Context
	stop    context.CancelCauseFunc
	// finishing ends a grace period later.
	finishing     context.Context
	stopFinishing context.CancelFunc
}

// newCore leaves the caller to set the duties' outbox.
func newCore(ctx context.Context, config Config, language string, store *storage.Store, clock club.Clock, log *slog.Logger) *core {
	c := &core{log: log, store: store}
	c.running, c.stop = context.WithCancelCause(ctx)
	c.finishing, c.stopFinishing = context.WithCancel(context.WithoutCancel(ctx))
	c.queues = queue.New(c.running, c.guard)
	c.tasks = task.NewRunner(task.Options{Queues: c.queues, Log: log, Now: clock.Now, Running: c.running, Finishing: c.finishing})
	c.club = &club.Club{Store: store, Clock: clock, Tasks: c.tasks, Log: log, Random: rand.Uint64, IdleTimeout: config.IdleTimeout.Duration}

	defaults, computer := view.Defaults{Prefix: config.Prefix, Language: language}, findEngine(config.Engine, log)
	c.commands = &command.Service{Club: c.club, Defaults: defaults, PrivacyURL: config.PrivacyURL, Log: log}
	c.worker = worker.New(c.club, defaults, computer)
	feature.Install(features, c.commands, c.worker)
	return c
}

// loadPuzzles begins to read the host's file, if there is one.
func (c *core) loadPuzzles(path string) error {
	if path == "" {
		return nil
	}
	if err := club.Memory[puzzle.Library](c.club).Load(c.running, path, c.log); err != nil {
		return fmt.Errorf("puzzles: %w", err)
	}
	return nil
}

func findEngine(name string, log *slog.Logger) *engine.Engine {
	program, err := exec.LookPath(name)
	if err != nil {
		log.Info("no UCI engine was found, so the built-in one does everything", "engine", name)
		return engine.New("", log)
	}
	log.Info("found a UCI engine", "path", program)
	return engine.New(program, log)
}

// serve is a request's whole turn in its queue: what was due before it arrived, the
// request, and what that leaves to do. Admit may add to the request, once its place is known.
func (c *core) serve(req command.Request, admit func(*command.Request)) (out command.Outcome) {
	c.tasks.Drain(req.Place, req.ForTasks())
	defer c.tasks.Drain(req.Place, req.ForTasks())

	var err error
	req.Access, err = c.worker.Outbox.Access(c.finishing, req.Place, req.Origin())
	if err == nil {
		admit(&req)
		out = c.commands.Handle(req)
	}
	c.noteFailure(req.Place, err)
	if out.Reply != nil {
		deliver := c.worker.Post(worker.Message{
			Reply: out.Reply, Place: req.Place, Origin: req.Origin(), Member: req.Member.ID,
			Nonce: strconv.FormatUint(uint64(req.ID), 10), Placeholder: out.Later != nil,
		})
		c.replies.Go(func() {
			c.guard(func() {
				_, err := deliver(c.finishing)
				c.noteFailure(req.Place, err)
			})
		})
	}
	if out.Later != nil {
		c.finishLater(req, out.Later)
	}
	return out
}

// finishLater does a command's slow work beside the queue, and then gives the rest of it another turn there.
func (c *core) finishLater(req command.Request, work command.SlowWork) {
	release, do := c.worker.Outbox.Keep(req.ID), c.commands.Begin(req, work)
	c.replies.Go(func() {
		c.guard(func() {
			rest := do(c.running, c.worker)
			rest.Moment = c.club.Now(req.Place)
			c.queues.Run(req.Place, func() {
				defer release()
				c.serve(rest, func(r *command.Request) { r.Access.CanThread = req.Access.CanThread })
			})
		})
	})
}

// noteFailure deals with whatever has kept a request from being answered.
func (c *core) noteFailure(place storage.Place, err error) {
	if errors.Is(err, worker.ErrGone) {
		c.club.ChannelDeleted(place)
	} else if err != nil {
		c.log.Warn("cannot send a reply", "channel", place.Channel, "error", err)
	}
}

// guard lets a panic cost one job, and no more.
func (c *core) guard(run func()) {
	defer func() {
		if cause := recover(); cause != nil {
			c.log.Error("recovered from a panic; please report it", "panic", cause, "stack", string(debug.Stack()))
		}
	}()
	run()
}

// close lets each queue finish the job that it has begun, waits for other work, and closes the store.
func (c *core) close(otherWork func()) error {
	c.stop(nil)
	deadline := time.AfterFunc(gracePeriod, c.stopFinishing)
	defer deadline.Stop()
	defer c.stopFinishing()
	defer c.worker.Engine.Close()
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		c.queues.Wait()
		c.tasks.Wait()
		c.replies.Wait()
		club.Memory[puzzle.Library](c.club).Wait()
		otherWork()
	}()
	select {
	case <-finished:
	case <-c.store.Damaged(): // Work that is in the store may never return.
	}
	return c.store.Close()
}
