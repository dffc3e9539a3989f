package moderation

import (
	"context"
	"time"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/core/worker"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/schedule/task"
	"chessbot/chess"
	"chessbot/storage"
)

// postResult posts an Entry in the server's results channel.
const postResult task.Kind[entry] = "feed"

// An entryKind is what a line of the results channel tells of. It is stored.
type entryKind string

// The kinds of entry.
const (
	resultEntry     entryKind = "result"
	correctionEntry entryKind = "correction"
	barEntry        entryKind = "bar"
	unbarEntry      entryKind = "unbar"
)

// An entry is a line for the results channel. Who acted is its task's Member.
type entry struct {
	Kind   entryKind      `json:"kind"`
	Game   storage.GameID `json:"game,omitzero"`
	Barred storage.UserID `json:"barred,omitzero"`
	Until  time.Time      `json:"until,omitzero"`
	Nonce  string         `json:"nonce"`
}

func scheduleEntry(tx *club.Tx, e entry, by storage.UserID) {
	if channel := tx.ServerSettings().Results; channel != 0 {
		e.Nonce = club.NewNonce()
		t := postResult.New(tx.In(channel).Place, e)
		t.Member = by
		tx.Schedule(t)
	}
}

// sendEntry leaves out the games that the channel's readers may not see.
func sendEntry(ctx context.Context, w *worker.Worker, t task.Task, e entry) error {
	return w.Tell(ctx, t, e.Nonce, func(tx *club.Tx, s view.Scene) *view.Reply {
		m, missing := tx.Numbered(e.Game)
		if e.Game != 0 && (missing != nil || !tx.ReadersMaySee(club.VenueOf(m))) { // A bar has no game.
			return nil
		}
		return entryReply(s, e, m, t.Member)
	})
}

// entryReply words a line of the results channel.
func entryReply(s view.Scene, e entry, m match.Match, by storage.UserID) *view.Reply {
	switch e.Kind {
	case barEntry:
		return s.Say(text.M("order.bar_entry", "By", s.Mention(by), "Player", s.Mention(e.Barred), "Until", text.RelativeTime(e.Until)))
	case unbarEntry:
		return s.Say(text.M("order.unbar_entry", "By", s.Mention(by), "Player", s.Mention(e.Barred)))
	}
	parts := []text.Message{s.ResultLine(m), s.Cause(m)}
	if m.Ending.Ratings != [2]storage.RatingChange{} {
		parts = append(parts, view.RatingChanges(m, s.Name))
	}
	return s.Say(text.Inline(parts...))
}

func reportResult(tx *club.Tx, m match.Match) {
	if m.Ending.Result != chess.NoResult && m.BetweenMembers() {
		scheduleEntry(tx, entry{Kind: resultEntry, Game: m.ID}, 0)
	}
}

func reportCorrection(tx *club.Tx, m match.Match) {
	scheduleEntry(tx, entry{Kind: correctionEntry, Game: m.ID}, m.Ending.By)
}
