package club

import (
	"sync"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/schedule/task"
	"chessbot/storage"
)

// A report is promised in its queue, and then made in the background.
const (
	PromiseReport task.Kind[Report] = "promise"
	MakeReport    task.Kind[Report] = "report"
)

// A ReportKind is slow work on a finished game. It is stored.
type ReportKind string

// The kinds of report.
const (
	Review    ReportKind = "review"
	Animation ReportKind = "animation"
)

// A Report is one that a member has asked for.
type Report struct {
	Kind   ReportKind     `json:"kind"`
	Game   storage.GameID `json:"game"`
	Origin Origin         `json:"origin"`
	Nonce  string         `json:"nonce"` // of the promise; it names the report too
}

// maxReports may be under way or waiting, in all servers together.
const maxReports = 16

// A openReports counts the stored reports. A place in it is taken inside the
// transaction that stores one, so the limits are exact.
type openReports struct {
	mu   sync.Mutex
	open map[string]task.Task // by nonce
}

func (b *openReports) put(r Report, t task.Task) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.open = with(b.open, r.Nonce, t)
}

func (b *openReports) remove(r Report) {
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.open, r.Nonce)
}

// check leaves out the reports of a server that is not being served, which may wait for weeks.
func (b *openReports) check(member storage.UserID, clock Clock) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	underWay := 0
	for _, t := range b.open {
		if _, running := clock.Now(t.Place.Server); !running {
			continue
		}
		if t.Member == member {
			return text.Refuse(ReportUnderWay)
		}
		underWay++
	}
	if underWay >= maxReports {
		return text.Refuse(TooManyReports)
	}
	return nil
}

// OrderReport owes a member a report on a game.
func (tx *Tx) OrderReport(kind ReportKind, m match.Match, member storage.UserID) error {
	switch {
	case m.Ending == nil:
		return text.Refuse(StillRunning)
	case m.Play.Plies() == 0:
		return text.Refuse(NoMovesPlayed, "N", uint64(m.ID))
	}
	if kind == Review {
		if err := tx.CheckEngineHelp(member, m.Play.Positions()...); err != nil {
			return err
		}
	}
	book := &tx.club.reports
	if err := book.check(member, tx.club.Clock); err != nil {
		return err
	}
	r := Report{kind, m.ID, tx.takeOrigin(), NewNonce()}
	t := PromiseReport.New(tx.Place, r)
	t.Member = member
	tx.Schedule(t)
	book.put(r, t)
	tx.onFailure = append(tx.onFailure, func() { book.remove(r) })
	return nil
}

// RecordPromise moves on from a Promise task to the report itself.
func (tx *Tx) RecordPromise(promise task.Task, r Report) {
	tx.Done(promise)
	t := MakeReport.New(tx.Place, r)
	t.Member = promise.Member
	tx.Schedule(t)
}

// Reported ends a report's task, and frees its place under the limits.
func (c *Club) Reported(t task.Task, r Report) {
	c.DoneLater(t)
	c.reports.remove(r)
}
