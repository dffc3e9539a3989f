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

	// Each kind of slow work has its own pool, so that a review or a hung UCI
	// program delays no built-in move.
	searches, programs, reports, mines *task.Pool
	// A round's games open a few at a time. All at once, they would be ahead of every other channel's move.
	openings *task.Pool

	unanswered sync.Map // It holds an openTurn for a place.
	lastBoards sync.Map // It holds a lastBoard for a place whose boards are tidied.
}

// Register gives every kind of task its work.
func (w *Worker) Register(r *task.Runner) {
	half := max(runtime.GOMAXPROCS(0)/2, 1)
	w.searches, w.programs, w.reports = task.NewPool(half), task.NewPool(min(half, 4)), task.NewPool(min(half, 2))
	w.mines, w.openings = task.NewPool(1), task.NewPool(4)

	club.Announce.Handle(r, task.InQueue, w.announce)
	club.OpenThread.Handle(r, task.InQueue, w.openThread)
	club.StartPlanned.Handle(r, task.InQueue, w.startPlanned)
	club.ReplaceThread.Handle(r, task.InBackground, w.replaceThread)
	club.Relocate.Handle(r, task.InQueue, w.relocate)
	club.ArchiveThread.Handle(r, task.InQueue, w.archiveThread)
	club.CheckShut.Handle(r, task.InQueue, w.checkShut)
	club.Timer.Handle(r, task.InQueue, w.tick)
	club.Abandon.Handle(r, task.InQueue, w.abandon)
	club.Tidy.Handle(r, task.InBackground, w.tidy)
	club.Think.Handle(r, task.InBackground, w.think)
	club.PlayComputerMove.Handle(r, task.InQueue, w.play)
	club.ApplyRuling.Handle(r, task.InQueue, w.intervene)
	club.ReplayRatings.Handle(r, task.InQueue, w.replay)
	club.PostResult.Handle(r, task.InQueue, w.feed)
	club.AdvanceEvent.Handle(r, task.InQueue, w.direct)
	club.SendEventPost.Handle(r, task.InQueue, w.post)
	club.RefreshEventPosts.Handle(r, task.InQueue, w.refresh)
	club.CreateThread.Handle(r, task.InBackground, w.build)
	club.OpenEventGame.Handle(r, task.InQueue, w.seat)
	club.StartArena.Handle(r, task.InQueue, w.startArena)
	club.TellObstacle.Handle(r, task.InQueue, w.tellObstacle)
	club.MineGame.Handle(r, task.InBackground, w.mine)
	club.StartDaily.Handle(r, task.InQueue, w.dawn)
	club.PostDaily.Handle(r, task.InQueue, w.postDaily)
	club.ShowVotes.Handle(r, task.InQueue, w.tally)
	club.GiveHint.Handle(r, task.InQueue, w.hint)
	club.PromiseReport.Handle(r, task.InQueue, w.promise)
	club.MakeReport.Handle(r, task.InBackground, w.report)
	club.ExpireLimits.Handle(r, task.InQueue, w.expireLimits)
	club.ForgetMember.Handle(r, task.InQueue, w.forget)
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
