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
	// Post gives a letter its place in its channel's line, and does not block. The caller must call the
	// function that it returns. That waits for the letter's turn, and returns once the chat has the letter
	// or has refused it for good, which is no error. It returns the message's id if there is one.
	Post(Letter) (deliver func(context.Context) (storage.MessageID, error))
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

// A Letter is a reply and its address.
type Letter struct {
	*view.Reply
	Place  storage.Place
	Origin club.Origin
	Nonce  string
	// Owed is set if the letter is tried for as long as it takes. Any other is a reply to the Member, and is
	// dropped if too many wait.
	Owed   bool
	Member storage.UserID
	// Urgent letters tell of a game's course. They keep their order, and go ahead of all others.
	Urgent bool
	// Placeholder is set if a later letter with the same Origin will take this one's place.
	Placeholder bool
	// PingIfNew lets the letter do without its pings, where it can be an edit of its placeholder.
	PingIfNew bool
	// Before and After, if set, run just before the letter is sent and just after it is out. No other
	// letter of its line is sent between them.
	Before func(*Letter)
	After  func(storage.MessageID)
}

// Duties do the tasks.
type Duties struct {
	Club     *club.Club
	Outbox   Outbox
	Defaults view.Defaults
	Engine   *engine.Engine

	// Each kind of slow work has its own pool, so that a review or a hung UCI
	// program delays no built-in move.
	searches, programs, reports, mines *task.Pool
	// A round's games open a few at a time. All at once, they would be ahead of every other channel's move.
	seatings *task.Pool

	unanswered sync.Map // It holds an openTurn for a place.
	lastBoards sync.Map // It holds a lastBoard for a place whose boards are tidied.
}

// Register gives every kind of task its work.
func (d *Duties) Register(r *task.Runner) {
	half := max(runtime.GOMAXPROCS(0)/2, 1)
	d.searches, d.programs, d.reports = task.NewPool(half), task.NewPool(min(half, 4)), task.NewPool(min(half, 2))
	d.mines, d.seatings = task.NewPool(1), task.NewPool(4)

	club.Announce.Handle(r, task.InLane, d.announce)
	club.OpenThread.Handle(r, task.InLane, d.openThread)
	club.StartPlanned.Handle(r, task.InLane, d.startPlanned)
	club.ReplaceThread.Handle(r, task.InBackground, d.replaceThread)
	club.Relocate.Handle(r, task.InLane, d.relocate)
	club.ArchiveThread.Handle(r, task.InLane, d.archiveThread)
	club.CheckShut.Handle(r, task.InLane, d.checkShut)
	club.Timer.Handle(r, task.InLane, d.tick)
	club.Abandon.Handle(r, task.InLane, d.abandon)
	club.Tidy.Handle(r, task.InBackground, d.tidy)
	club.Think.Handle(r, task.InBackground, d.think)
	club.Play.Handle(r, task.InLane, d.play)
	club.Intervening.Handle(r, task.InLane, d.intervene)
	club.Replaying.Handle(r, task.InLane, d.replay)
	club.Feeding.Handle(r, task.InLane, d.feed)
	club.Directing.Handle(r, task.InLane, d.direct)
	club.Posting.Handle(r, task.InLane, d.post)
	club.Refreshing.Handle(r, task.InLane, d.refresh)
	club.Building.Handle(r, task.InBackground, d.build)
	club.Seating.Handle(r, task.InLane, d.seat)
	club.StartArena.Handle(r, task.InLane, d.startArena)
	club.TellObstacle.Handle(r, task.InLane, d.tellObstacle)
	club.Mining.Handle(r, task.InBackground, d.mine)
	club.Dawning.Handle(r, task.InLane, d.dawn)
	club.DailyPosting.Handle(r, task.InLane, d.postDaily)
	club.Tallying.Handle(r, task.InLane, d.tally)
	club.Hinting.Handle(r, task.InLane, d.hint)
	club.Promise.Handle(r, task.InLane, d.promise)
	club.Reporting.Handle(r, task.InBackground, d.report)
	club.ExpireLimits.Handle(r, task.InLane, d.expireLimits)
	club.Forgetting.Handle(r, task.InLane, d.forget)
}

// commit makes a change in a task's place, now.
func (d *Duties) commit(t task.Task, change func(*club.Tx) error) error {
	return d.Club.Update(d.Club.Now(t.Place), change)
}

// complete is commit for the change that ends a stored task.
func (d *Duties) complete(t task.Task, change func(*club.Tx) error) error {
	return d.commit(t, func(tx *club.Tx) error {
		tx.Done(t)
		return change(tx)
	})
}

// look reads a task's place, in order to answer a request there.
func (d *Duties) look(ctx context.Context, t task.Task, origin club.Origin, read func(*club.Tx, view.Scene) error) error {
	access, err := d.Outbox.Access(ctx, t.Place, origin)
	if err != nil {
		return err
	}
	return d.Club.View(d.Club.Now(t.Place), func(tx *club.Tx) error { return read(tx, d.Defaults.Scene(tx, access)) })
}

// voice is look for what needs no records.
func (d *Duties) voice(ctx context.Context, t task.Task, origin club.Origin) (v view.Voice, err error) {
	err = d.look(ctx, t, origin, func(_ *club.Tx, s view.Scene) error { v = s.Voice; return nil })
	return v, err
}

// unlessGone lets a task end quietly if its channel is deleted, and has the game there aborted.
func (d *Duties) unlessGone(t task.Task, err error) error {
	if !errors.Is(err, ErrGone) {
		return err
	}
	d.Club.Gone(t.Place)
	return nil
}

// finish ends a task that has changed no record, unless it has failed. That costs no commit:
// the task goes with the next, and until then its nonce makes a second send harmless.
func (d *Duties) finish(t task.Task, err error) error {
	if err := d.unlessGone(t, err); err != nil {
		return err
	}
	d.Club.DoneLater(t)
	return nil
}

// ErrCannotEdit is what an Outbox returns for a message that is deleted, or may not be edited.
var ErrCannotEdit = errors.New("the message cannot be edited")

// moment returns the time as of which a task acts.
func (d *Duties) moment(ctx context.Context, t task.Task) club.Moment {
	if asOf, inQueue := task.AsOf(ctx); inQueue && asOf.Uptime != 0 {
		return club.Moment{Place: t.Place, Wall: asOf.Wall, Uptime: asOf.Uptime}
	}
	return d.Club.Now(t.Place)
}

// ErrTooManyThreads is what an Outbox returns when the server has as many active threads as Discord allows.
var ErrTooManyThreads = errors.New("the server has too many active threads")

// ErrThreadRefused is what an Outbox returns when Discord refuses a thread for any other reason.
var ErrThreadRefused = errors.New("the thread was refused")
