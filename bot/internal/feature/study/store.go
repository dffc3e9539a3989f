package study

import (
	"slices"
	"sync"
	"time"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/schedule/task"
	"chessbot/chess"
	"chessbot/chess/pgn"
	"chessbot/storage"
)

// A viewer's games are stored once for all the viewers that were made from it.
var (
	viewers         = storage.Table[viewer]{Name: "viewers"}               // These are keyed by id.
	viewersByMember = storage.Table[[]viewerID]{Name: "viewers by member"} // Each list has the oldest first.
	studiedGames    = storage.Table[string]{Name: "studied games"}         // These are keyed by file and number.
	sourceUsers     = storage.Table[int]{Name: "studied files"}            // This counts the viewers of each file.
)

// expireViewer removes a viewer once it has lapsed.
const expireViewer task.Kind[viewerID] = "expire viewer"

// These bound what is kept.
const (
	viewerLife      = 30 * 24 * time.Hour
	mostViewers     = 20
	mostAddedMoves  = 2000
	mostCachedGames = 32
)

// A viewerID is random, so that the buttons of a lapsed viewer never reach a later one.
type viewerID uint64

// A viewer is where a member stands in a game.
type viewer struct {
	ID      viewerID       `json:"id"`
	Owner   storage.UserID `json:"owner"`
	Private bool           `json:"private,omitzero"`
	Used    time.Time      `json:"used"`

	File   uint64 `json:"file"`
	Number int    `json:"number"`
	Count  int    `json:"count"`
	// Game is set for one of the server's games. Its names are read from its record, so that forgetting reaches them.
	Game      storage.GameID `json:"game,omitzero"`
	AtLichess bool           `json:"at_lichess,omitzero"`

	// Added are the moves that were tried, in order. Replaying them gives their nodes the same ids again.
	Added   []addedMove `json:"added,omitempty"`
	At      pgn.NodeID  `json:"at,omitzero"`
	Flipped bool        `json:"flipped,omitzero"`
	Shapes  []pgn.Shape `json:"shapes,omitempty"`
	// Steps counts the changes, by which a search knows that its position is no longer shown.
	Steps int `json:"steps,omitzero"`
}

type addedMove struct {
	From pgn.NodeID `json:"from"`
	Move chess.Move `json:"move"`
}

// An openedViewer is a viewer with its game.
type openedViewer struct {
	viewer
	source source
}

var errLapsed = text.Refuse("study.lapsed")

// newViewer stores a source, and returns a viewer of it that is still to be added.
func newViewer(tx *club.Tx, s source) openedViewer {
	v := viewer{File: tx.Club().Random(), Number: s.number, Count: len(s.file), AtLichess: s.atLichess}
	if s.file == nil {
		s.file, v.Number, v.Count = []string{s.String()}, 1, 1
	}
	if s.isOwn() {
		v.Game = s.own.ID
	}
	for i, game := range s.file {
		studiedGames.Put(tx.Tx, game, tx.Place.Server, v.File, uint64(i+1))
	}
	return openedViewer{v, s}
}

// addViewer gives a member a viewer, with an id of its own, and drops their oldest beyond the limit.
func addViewer(tx *club.Tx, v *viewer, owner storage.UserID) {
	server := tx.Place.Server
	v.ID, v.Owner = viewerID(tx.Club().Random()>>1|1), owner
	users, _ := sourceUsers.Get(tx.Tx, server, v.File)
	sourceUsers.Put(tx.Tx, users+1, server, v.File)
	own, _ := viewersByMember.Get(tx.Tx, server, uint64(owner))
	viewersByMember.Put(tx.Tx, append(own, v.ID), server, uint64(owner))
	if len(own) >= mostViewers {
		dropViewer(tx, own[0])
	}
	saveViewer(tx, v)
	scheduleExpiry(tx, *v)
}

func saveViewer(tx *club.Tx, v *viewer) {
	v.Used, v.Steps = tx.Wall.UTC(), v.Steps+1
	viewers.Put(tx.Tx, *v, tx.Place.Server, uint64(v.ID))
}

func expiryOf(tx *club.Tx, id viewerID) task.Task {
	return expireViewer.Keyed(tx.ServerPlace(), uint64(id), id)
}

func scheduleExpiry(tx *club.Tx, v viewer) {
	t := expiryOf(tx, v.ID)
	t.NotBefore = v.Used.Add(viewerLife)
	tx.Schedule(t)
}

func dropIfLapsed(tx *club.Tx, _ task.Task, id viewerID) error {
	if v, _ := viewers.Get(tx.Tx, tx.Place.Server, uint64(id)); tx.Wall.Sub(v.Used) < viewerLife {
		scheduleExpiry(tx, v)
	} else {
		dropViewer(tx, id)
	}
	return nil
}

// dropViewer removes a viewer, and its file if no other shows that.
func dropViewer(tx *club.Tx, id viewerID) {
	server := tx.Place.Server
	v, found := viewers.Get(tx.Tx, server, uint64(id))
	if !found {
		return
	}
	viewers.Delete(tx.Tx, server, uint64(id))
	tx.Cancel(expiryOf(tx, id))
	own, _ := viewersByMember.Get(tx.Tx, server, uint64(v.Owner))
	if own = slices.DeleteFunc(own, func(other viewerID) bool { return other == id }); len(own) > 0 {
		viewersByMember.Put(tx.Tx, own, server, uint64(v.Owner))
	} else {
		viewersByMember.Delete(tx.Tx, server, uint64(v.Owner))
	}
	if users, _ := sourceUsers.Get(tx.Tx, server, v.File); users > 1 {
		sourceUsers.Put(tx.Tx, users-1, server, v.File)
		return
	}
	sourceUsers.Delete(tx.Tx, server, v.File)
	studiedGames.Delete(tx.Tx, server, v.File)
}

func forgetViewers(tx *club.Tx, member storage.UserID) {
	own, _ := viewersByMember.Get(tx.Tx, tx.Place.Server, uint64(member))
	for _, id := range own {
		dropViewer(tx, id)
	}
}

// loadViewer returns a viewer with its game, and with the moves that were added to that.
func loadViewer(tx *club.Tx, id viewerID) (openedViewer, error) {
	v, found := viewers.Get(tx.Tx, tx.Place.Server, uint64(id))
	if !found || tx.Wall.Sub(v.Used) >= viewerLife {
		return openedViewer{}, errLapsed
	}
	s := source{number: v.Number, atLichess: v.AtLichess}
	var err error
	if s.Game, err = club.Memory[gameCache](tx.Club()).get(tx, v.File, v.Number); err != nil {
		return openedViewer{}, err
	}
	if len(v.Added) > 0 {
		s.Game = s.Clone()
	}
	for _, added := range v.Added {
		s.Follow(added.From, added.Move)
	}
	if v.Game != 0 {
		s.own, err = tx.Anywhere(v.Game)
	}
	return openedViewer{v, s}, err
}

// A gameCache holds some of the stored games as trees, so that a step costs the same in a game of any
// length. Its games must not be changed.
type gameCache struct {
	mu    sync.Mutex
	games map[[2]uint64]*pgn.Game
}

func (c *gameCache) get(tx *club.Tx, file uint64, number int) (*pgn.Game, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	key := [2]uint64{file, uint64(number)}
	if g := c.games[key]; g != nil {
		return g, nil
	}
	stored, _ := studiedGames.Get(tx.Tx, tx.Place.Server, key[:]...)
	g, err := pgn.Parse(stored)
	if err != nil {
		return nil, badGame{number, err}
	}
	if c.games == nil || len(c.games) == mostCachedGames {
		c.games = map[[2]uint64]*pgn.Game{}
	}
	c.games[key] = g
	return g, nil
}
