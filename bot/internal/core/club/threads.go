package club

import (
	"slices"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/schedule/task"
	"chessbot/storage"
)

// These tasks belong to the place of a game whose thread was deleted.
const (
	ReplaceThread task.Kind[Relocation] = "replace thread" // It asks Discord for a thread, in the background.
	Relocate      task.Kind[Relocation] = "relocate"       // It moves the game there.
)

// ArchiveThread archives the thread that is its place, unless a game runs there.
const ArchiveThread task.Kind[struct{}] = "archive thread"

// A Relocation is a game's way from a deleted thread to a new one.
type Relocation struct {
	Game   storage.GameID    `json:"game"`
	Nonce  string            `json:"nonce"`           // The nonce is that of the anchor.
	Anchor storage.MessageID `json:"anchor,omitzero"` // The new thread hangs on this message.
	Thread storage.ChannelID `json:"thread,omitzero"` // The thread stays zero if the parent is deleted too.
}

// MoveToThread lets the game that has lost its thread go on in the new one, or aborts it if there is none.
// It may put a game into that thread from another queue, since the thread is a moment old.
func (tx *Tx) MoveToThread(r Relocation) {
	m, err := tx.Running()
	if err != nil || m.ID != r.Game {
		return
	}
	if r.Thread == 0 {
		m.Abort(match.ChannelDeleted, 0)
		tx.Save(m)
		tx.placeDeleted()
		return
	}
	old, there := tx.Place, tx.In(r.Thread)
	there.AbortStrayGame()
	tx.Vacate(old)
	tx.afterCommit(func() { tx.club.unindexGame(old) })
	m.Place, m.OwnThread = there.Place, true
	m.Memo.ThreadLost, m.Memo.FirstBoard, m.Memo.LastBoard = false, 0, 0
	m.SetShut(false)
	there.SaveAndShow(m, Notice{Kind: Relocated})
	tx.tell(m, func(h Hooks) func(*Tx, match.Match) { return h.GameMoved })
}

// AbortStrayGame aborts a game that was started in the moment before this thread was given to another.
func (tx *Tx) AbortStrayGame() {
	if squatter, err := tx.Running(); err == nil {
		squatter.Abort(match.Replaced, 0)
		tx.Save(squatter)
	}
}

// ownThreads holds, by member, the bot's threads that their games may have left unarchived, oldest first.
var ownThreads = storage.Table[[]storage.ChannelID]{Name: "own threads"}

// noteOwnThread counts this thread toward a member's limit, and has their oldest idle ones archived
// beyond it. Discord caps a server's active threads, so one member could otherwise use them all up.
func (tx *Tx) noteOwnThread(member storage.UserID) {
	threads, _ := ownThreads.Get(tx.Tx, tx.Place.Server, uint64(member))
	threads = slices.DeleteFunc(threads, func(thread storage.ChannelID) bool { return thread == tx.Place.Channel })
	threads = tx.archiveIdle(threads, maxRunningGames-1)
	ownThreads.Put(tx.Tx, append(threads, tx.Place.Channel), tx.Place.Server, uint64(member))
}

// archiveIdle has the first threads archived in which no game runs, until so many are left, and returns those.
func (tx *Tx) archiveIdle(threads []storage.ChannelID, keep int) []storage.ChannelID {
	excess := len(threads) - keep
	return slices.DeleteFunc(threads, func(thread storage.ChannelID) bool {
		place := tx.In(thread).Place
		if excess <= 0 || tx.Game(place) != nil {
			return false
		}
		excess--
		tx.ArchiveWhenIdle(thread)
		return true
	})
}

func (tx *Tx) forgetOwnThreads(member storage.UserID) {
	threads, _ := ownThreads.Get(tx.Tx, tx.Place.Server, uint64(member))
	tx.archiveIdle(threads, 0)
	ownThreads.Delete(tx.Tx, tx.Place.Server, uint64(member))
}

// ArchiveWhenIdle has a thread archived after this commit's messages there, unless a game runs in it then.
func (tx *Tx) ArchiveWhenIdle(thread storage.ChannelID) {
	if thread != 0 {
		tx.Schedule(ArchiveThread.Only(tx.In(thread).Place, struct{}{}).At(tx.Uptime))
	}
}
