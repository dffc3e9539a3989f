package study

import (
	"sync"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/schedule/task"
	"chessbot/storage"
)

// A report is promised in its queue, and then made in the background.
const (
	promiseReport task.Kind[report] = "promise"
	makeReport    task.Kind[report] = "report"
)

// A reportKind is slow work on a finished game. It is stored.
type reportKind string

// The kinds of report.
const (
	reviewReport reportKind = "review"
	animation    reportKind = "animation"
)

// A report is one that a member has asked for.
type report struct {
	Kind reportKind `json:"kind"`
	// A report is about one of the server's games, or else about one from Outside.
	Game    storage.GameID `json:"game"`
	Outside *subject       `json:"outside,omitempty"`
	Origin  club.Origin    `json:"origin"`
	// Nonce is that of the promise, and names the report too.
	Nonce string `json:"nonce"`
}

// maxReports may be under way or waiting, in all servers together.
const maxReports = 16

// A openReports counts the stored reports. A place in it is taken inside the
// transaction that stores one, so the limits are exact.
type openReports struct {
	mu sync.Mutex
	// open is keyed by nonce.
	open map[string]task.Task
}

func (b *openReports) put(r report, t task.Task) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.open = club.With(b.open, r.Nonce, t)
}

func (b *openReports) remove(r report) {
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.open, r.Nonce)
}

// check leaves out the reports of a server that is not being served, which may wait for weeks.
func (b *openReports) check(member storage.UserID, clock club.Clock) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	underWay := 0
	for _, t := range b.open {
		if _, running := clock.Now(t.Place.Server); !running {
			continue
		}
		if t.Member == member {
			return text.Refuse("fault.one_report")
		}
		underWay++
	}
	if underWay >= maxReports {
		return text.Refuse("fault.busy")
	}
	return nil
}

// orderReport owes a member a report.
func orderReport(tx *club.Tx, r report, member storage.UserID) error {
	book := club.Memory[openReports](tx.Club())
	if err := book.check(member, tx.Club().Clock); err != nil {
		return err
	}
	r.Origin, r.Nonce = tx.TakeOrigin(), club.NewNonce()
	t := promiseReport.New(tx.Place, r)
	t.Member = member
	tx.Schedule(t)
	book.put(r, t)
	tx.OnFailure(func() { book.remove(r) })
	return nil
}

// recordPromise moves on from a Promise task to the report itself.
func recordPromise(tx *club.Tx, promise task.Task, r report) {
	tx.Done(promise)
	t := makeReport.New(tx.Place, r)
	t.Member = promise.Member
	tx.Schedule(t)
}

// closeReport ends a report's task, and frees its place under the limits.
func closeReport(c *club.Club, t task.Task, r report) {
	c.DoneLater(t)
	club.Memory[openReports](c).remove(r)
}

// loadReports counts a server's stored reports toward the limits again.
func loadReports(tx *club.Tx) {
	for t := range task.Stored(tx.Tx, tx.Place.Server) {
		for _, kind := range []task.Kind[report]{promiseReport, makeReport} {
			if r, err := kind.Args(t); err == nil {
				club.Memory[openReports](tx.Club()).put(r, t)
			}
		}
	}
}
