package club

import (
	"time"

	"chessbot/bot/internal/schedule/task"
	"chessbot/storage"
)

// PostResult posts an Entry in the server's results channel.
const PostResult task.Kind[Entry] = "feed"

// An EntryKind is what a line of the results channel tells of. It is stored.
type EntryKind string

// The kinds of entry.
const (
	ResultEntry     EntryKind = "result"
	CorrectionEntry EntryKind = "correction"
	BarEntry        EntryKind = "bar"
	UnbarEntry      EntryKind = "unbar"
)

// An Entry is a line for the results channel. Who acted is its task's Member.
type Entry struct {
	Kind   EntryKind      `json:"kind"`
	Game   storage.GameID `json:"game,omitzero"`
	Barred storage.UserID `json:"barred,omitzero"`
	Until  time.Time      `json:"until,omitzero"`
	Nonce  string         `json:"nonce"`
}

func (tx *Tx) postResult(e Entry, by storage.UserID) {
	if channel := tx.ServerSettings().Results; channel != 0 {
		e.Nonce = NewNonce()
		t := PostResult.New(tx.In(channel).Place, e)
		t.Member = by
		tx.Schedule(t)
	}
}
