// Package worker is the work of each kind of task: it delivers what the bot owes,
// lets timers run out and has the computer move. It reaches the chat through an
// [Outbox], so Discord and the console share all of it.
package worker

import (
	"context"
	"errors"
	"runtime"
	"sync"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/engine"
	"chessbot/bot/internal/schedule/task"
	"chessbot/bot/internal/web"
	"chessbot/storage"
)

// ErrGone is what an Outbox returns for a place that is deleted.
var ErrGone = errors.New("the channel is deleted")

// An Outbox is a chat.
type Outbox interface {
	// Access says what the bot can do in a place, in answer to a request.
	Access(context.Context, storage.Place, club.Origin) (view.Access, error)
	// Post gives a message its place in its channel's line, and does not block. The caller must call the
	// function that it returns. That waits for the message's turn, and returns once the chat has the message
	// or has refused it for good, which is no error. It returns the message's id if there is one.
	Post(Message) (deliver func(context.Context) (storage.MessageID, error))
	// Keep lets a request be answered after its turn in the queue is over, until release is called.
	Keep(request storage.MessageID) (release func())
	// Edit makes one attempt to replace a message, beside the line. It returns task.Again if the chat asks
	// for a wait, and ErrCannotEdit if it refuses.
	Edit(context.Context, storage.Place, storage.MessageID, *view.Reply) error
	// Delete removes a message of the bot's, if it can.
	Delete(context.Context, storage.Place, storage.MessageID)
	// ArchiveThread archives a thread of the bot's once all that waits there is sent, since a message would
	// open it again. If Discord refuses, that is no error.
	ArchiveThread(context.Context, storage.Place) error
	// OpenThread makes a public thread on a message, or finds the one that is there. If the message is
	// deleted, that is ErrGone. Without a message it makes a private thread.
	OpenThread(ctx context.Context, parent storage.Place, anchor storage.MessageID, name string) (storage.ChannelID, error)
}

// A Message is a reply and its address.
type Message struct {
	*view.Reply
	Place  storage.Place
	Origin club.Origin
	Nonce  string
	// Owed is set if the message is tried for as long as it takes. Any other is a reply to the Member, and is
	// dropped if too many wait.
	Owed   bool
	Member storage.UserID
	// Urgent messages tell of a game's course. They keep their order, and go ahead of all others.
	Urgent bool
	// Placeholder is set if a later message with the same Origin will take this one's place.
	Placeholder bool
	// PingIfNew lets the message do without its pings, where it can be an edit of its placeholder.
	PingIfNew bool
	// Before and After, if set, run just before the message is sent and just after it is out. No other
	// message of its line is sent between them.
	Before func(*Message)
	After  func(storage.MessageID)
}

// Worker do the tasks.
type Worker struct {
	Club     *club.Club
	Outbox   Outbox
	Defaults view.Defaults
	Engine   *engine.Engine
	Web      *web.Client

	// Each kind of slow work has its own pool, so that a review or a hung UCI
	// program delays no built-in move.
	Searches, Programs, Reports *task.Pool

	pools      sync.Map // It holds the features' own pools, by name.
	unanswered sync.Map // It holds an openTurn for a place.
	lastBoards sync.Map // It holds a lastBoard for a place whose boards are tidied.
}

// Commit makes a change in a task's place, now.
func (w *Worker) Commit(t task.Task, change func(*club.Tx) error) error {
	return w.Club.Update(w.Club.Now(t.Place), change)
}

// Complete is commit for the change that ends a stored task.
func (w *Worker) Complete(t task.Task, change func(*club.Tx) error) error {
	return w.Commit(t, func(tx *club.Tx) error {
		tx.Done(t)
		return change(tx)
	})
}

// Read reads a task's place, in order to answer a request there.
func (w *Worker) Read(ctx context.Context, t task.Task, origin club.Origin, read func(*club.Tx, view.Scene) error) error {
	access, err := w.Outbox.Access(ctx, t.Place, origin)
	if err != nil {
		return err
	}
	return w.Club.View(w.Club.Now(t.Place), func(tx *club.Tx) error { return read(tx, w.Defaults.Scene(tx, access)) })
}

// Formatter is look for what needs no records.
func (w *Worker) Formatter(ctx context.Context, t task.Task, origin club.Origin) (v view.Formatter, err error) {
	err = w.Read(ctx, t, origin, func(_ *club.Tx, s view.Scene) error { v = s.Formatter; return nil })
	return v, err
}

// UnlessGone lets a task end quietly if its channel is deleted, and has the game there aborted.
func (w *Worker) UnlessGone(t task.Task, err error) error {
	if !errors.Is(err, ErrGone) {
		return err
	}
	w.Club.ChannelDeleted(t.Place)
	return nil
}

// Finish ends a task that has changed no record, unless it has failed. That costs no commit:
// the task goes with the next, and until then its nonce makes a second send harmless.
func (w *Worker) Finish(t task.Task, err error) error {
	if err := w.UnlessGone(t, err); err != nil {
		return err
	}
	w.Club.DoneLater(t)
	return nil
}

// ErrCannotEdit is what an Outbox returns for a message that is deleted, or may not be edited.
var ErrCannotEdit = errors.New("the message cannot be edited")

// Moment returns the time as of which a task acts.
func (w *Worker) Moment(ctx context.Context, t task.Task) club.Moment {
	if asOf, inQueue := task.AsOf(ctx); inQueue && asOf.Uptime != 0 {
		return club.Moment{Place: t.Place, Wall: asOf.Wall, Uptime: asOf.Uptime}
	}
	return w.Club.Now(t.Place)
}

// ErrTooManyThreads is what an Outbox returns when the server has as many active threads as Discord allows.
var ErrTooManyThreads = errors.New("the server has too many active threads")

// ErrThreadRefused is what an Outbox returns when Discord refuses a thread for any other reason.
var ErrThreadRefused = errors.New("the thread was refused")

// A Kind is a kind of task together with its work.
type Kind func(*Worker)

// Handle gives a kind of task its work. See [task.Kind.Handle] for what that must do.
func Handle[A any](kind task.Kind[A], where task.Where, work func(context.Context, *Worker, task.Task, A) error) Kind {
	return func(w *Worker) {
		kind.Handle(w.Club.Tasks, where, func(ctx context.Context, t task.Task, args A) error { return work(ctx, w, t, args) })
	}
}

// InTx is Handle for a stored task whose work is one transaction in its queue.
func InTx[A any](kind task.Kind[A], change func(*club.Tx, task.Task, A) error) Kind {
	return Handle(kind, task.InQueue, func(_ context.Context, w *Worker, t task.Task, args A) error {
		return w.Complete(t, func(tx *club.Tx) error { return change(tx, t, args) })
	})
}

// Register has the club's runner do some kinds of task.
func (w *Worker) Register(kinds ...Kind) {
	for _, register := range kinds {
		register(w)
	}
}

// New returns a Worker that does the core's tasks. The caller sets its Outbox.
func New(c *club.Club, defaults view.Defaults, e *engine.Engine) *Worker {
	half := max(runtime.GOMAXPROCS(0)/2, 1)
	w := &Worker{
		Club: c, Defaults: defaults, Engine: e,
		Searches: task.NewPool(half), Programs: task.NewPool(min(half, 4)), Reports: task.NewPool(min(half, 2)),
	}
	club.Announce.Handle(c.Tasks, task.InQueue, w.announce)
	club.OpenThread.Handle(c.Tasks, task.InQueue, w.openThread)
	club.StartPlanned.Handle(c.Tasks, task.InQueue, w.startPlanned)
	club.ReplaceThread.Handle(c.Tasks, task.InBackground, w.replaceThread)
	club.Relocate.Handle(c.Tasks, task.InQueue, w.relocate)
	club.ArchiveThread.Handle(c.Tasks, task.InQueue, w.archiveThread)
	club.CheckShut.Handle(c.Tasks, task.InQueue, w.checkShut)
	club.Timer.Handle(c.Tasks, task.InQueue, w.tick)
	club.Abandon.Handle(c.Tasks, task.InQueue, w.abandon)
	club.Tidy.Handle(c.Tasks, task.InBackground, w.tidy)
	club.ApplyRuling.Handle(c.Tasks, task.InQueue, w.intervene)
	club.ReplayRatings.Handle(c.Tasks, task.InQueue, w.replay)
	club.ShowVotes.Handle(c.Tasks, task.InQueue, w.tally)
	club.ExpireLimits.Handle(c.Tasks, task.InQueue, w.expireLimits)
	club.ForgetMember.Handle(c.Tasks, task.InQueue, w.forget)
	return w
}

// Tell words a message from a snapshot, sends it and ends its task. If the wording gives no reply, nothing
// is sent. The nonce must be stored in the task, so that a second attempt posts nothing.
func (w *Worker) Tell(ctx context.Context, t task.Task, nonce string, word func(*club.Tx, view.Scene) *view.Reply) error {
	message := Message{Place: t.Place, Nonce: nonce, Owed: true}
	err := w.Read(ctx, t, club.Origin{}, func(tx *club.Tx, s view.Scene) error {
		message.Reply = word(tx, s)
		return nil
	})
	if err == nil && message.Reply != nil {
		_, err = w.Send(ctx, message)
	}
	return w.Finish(t, err)
}

// Pool returns a feature's own pool for slow work. The first call for a name sets its size.
func (w *Worker) Pool(name string, size int) *task.Pool {
	stored, _ := w.pools.LoadOrStore(name, task.NewPool(size))
	pool, _ := stored.(*task.Pool)
	return pool
}
