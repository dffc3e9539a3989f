package club

import (
	"cmp"
	"sync"
	"time"

	"chessbot/bot/internal/core/match"
	"chessbot/storage"
)

// unsentBoards knows the places in which the board that gives the turn is not out yet. The turn's time
// does not run until it is. The zero value is empty.
//
// Nothing of this is stored, since the board's own task is: loading that after a restart notes it again.
type unsentBoards struct {
	mu     sync.Mutex
	places map[storage.Place]unsentBoard
}

type unsentBoard struct {
	nonce string // The nonce is that of the latest notice that gives a turn.
	// The entry is kept after the board is out, until the game's record says when that was.
	out    bool
	sentAt storage.Uptime
}

func (u *unsentBoards) expect(place storage.Place, n Notice) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if n.givesTurn() {
		u.places = With(u.places, place, unsentBoard{nonce: n.Nonce})
	}
}

// sent notes that a notice is out, and reports whether the turn was waiting for it.
func (u *unsentBoards) sent(place storage.Place, nonce string, at storage.Uptime) (awaited bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if awaited = nonce != "" && u.places[place].nonce == nonce; awaited {
		u.places[place] = unsentBoard{nonce, true, at}
	}
	return awaited
}

func (u *unsentBoards) forget(place storage.Place, nonce string) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.places[place].nonce == nonce {
		delete(u.places, place)
	}
}

// earliestTurn returns the moment before which a place's turn cannot have begun, and whether it still waits.
func (u *unsentBoards) earliestTurn(place storage.Place, now storage.Uptime) (earliest storage.Uptime, waits bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	board, found := u.places[place]
	if found && !board.out {
		return now, true
	}
	return board.sentAt, false
}

// AwaitsBoard reports whether the board that gives the turn here is still to be sent.
func (tx *Tx) AwaitsBoard() bool {
	_, waits := tx.club.boards.earliestTurn(tx.Place, tx.Uptime)
	return waits
}

// NoticeDone says that a notice has been sent, or never will be. If it gives the turn, that begins now, so
// whatever held it up is charged to nobody. The game is told with the next commit, ahead of the next move.
func (c *Club) NoticeDone(place storage.Place, n Notice, m match.Match) {
	now := c.Now(place).Uptime
	if !c.boards.sent(place, n.Nonce, now) {
		return
	}
	// Where only the idle timeout runs, a moment is not worth writing the game again.
	if m.Game == nil || m.Ending != nil || m.Clock.Time == 0 && !m.HasCrowd() && now.Since(n.Began) < time.Second {
		c.boards.forget(place, n.Nonce)
		return
	}
	c.Store.Later(func(tx *storage.Tx) {
		if g := tx.Game(place); g != nil && g.ID == m.ID && g.Revision == m.Revision {
			g.TurnBegan = max(g.TurnBegan, now)
			tx.PutGame(g)
		}
		c.boards.forget(place, n.Nonce)
	})
}

// RecordBoardSent notes, with the next commit, which message shows a running game. The id is zero if the
// board may not be posted. Tidy says that the next board is to delete this one.
func (c *Club) RecordBoardSent(m match.Match, id storage.MessageID, tidy bool) {
	if id == 0 || m.Ending != nil || m.Memo.FirstBoard != 0 && m.Memo.LastBoard == 0 && !tidy && !m.CrowdToMove() {
		return
	}
	c.Store.Later(func(tx *storage.Tx) {
		g := tx.Game(m.Place)
		if g == nil || g.ID != m.ID {
			return
		}
		stored, err := match.Of(g, m.Now, m.Wall)
		if err != nil {
			return
		}
		memo := stored.Memo
		memo.FirstBoard, memo.LastBoard = cmp.Or(memo.FirstBoard, id), 0
		if tidy && id != memo.FirstBoard {
			memo.LastBoard = id
		}
		if m.CrowdToMove() && g.Revision == m.Revision {
			memo.Crowd.Board = id
		}
		tx.PutGame(stored.Stored())
	})
}
