package club

import (
	"cmp"
	"time"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/schedule/task"
	"chessbot/storage"
)

// OpenEventGame opens an event's game. It runs in the thread's queue, and so after the last result there is out.
const OpenEventGame task.Kind[GameOrder] = "seat"

// A GameOrder is one of an event's games, and the board that it has been given.
type GameOrder struct {
	Event event.ID `json:"event"`
	Index int      `json:"index"`
	Board int      `json:"board"`
}

func gameOrderOf(s *event.State, index int) GameOrder {
	return GameOrder{s.ID, index, s.Games[index].Board}
}

// OpenGame opens the game here, unless it has lost its board or its event.
func (tx *Tx) OpenGame(s GameOrder) error {
	e, _ := tx.EventAt(tx.Place.Channel)
	g, _ := eventGames.Get(tx.Tx, tx.Place.Server, uint64(s.Event), uint64(s.Index))
	if e.ID != s.Event || e.Ending != "" || g.Board != s.Board || g.ID != 0 {
		return nil
	}
	tx.clearObstacles(e.ID, MuteThreads)
	tx.AbortStrayGame()
	play, err := tx.FirstPosition(Terms{Rules: e.Rules})
	if err != nil {
		return err
	}
	m := tx.match(&storage.Game{Place: tx.Place, Parent: e.Home, OwnThread: true, Play: play, Clock: e.Clock, Rated: e.Rated})
	m.Memo.Event = match.EventGame{ID: uint64(e.ID), Index: s.Index, Round: g.Round, Grace: e.Grace, Arena: e.Format == event.Arena}
	for side, i := range g.Players {
		m.Seats[side] = e.Entrants[i].Seat()
	}
	m.Begin()
	tx.saveAndShow(m, Notice{Kind: Opened})
	if e.Format == event.Arena && e.Waiting {
		tx.Schedule(StartArena.New(tx.Place, e.ID))
	}
	g.ID = m.ID
	eventGames.Put(tx.Tx, g, tx.Place.Server, uint64(s.Event), uint64(s.Index))
	return nil
}

// settleEventGame gives an event a game's result, or the correction of it.
func (tx *Tx) settleEventGame(m match.Match) {
	server, id, index := tx.Place.Server, m.Memo.Event.ID, uint64(m.Memo.Event.Index)
	e, _ := tx.Event(event.ID(id))
	g, _ := eventGames.Get(tx.Tx, server, id, index)
	if e.Ending != "" && m.Ending.Cause != match.Corrected {
		tx.ArchiveWhenIdle(m.Place.Channel)
	}
	tooLate := e.Ending != "" || e.Format == event.Arena && tx.Uptime >= e.Deadline(tx.Uptime)
	if g.Open() && tooLate && (m.Ending.Cause != match.Corrected || e.Format == event.Arena) {
		return
	}
	g.Result, g.Plies, g.Ended = m.Ending.Result, m.Play.Plies(), cmp.Or(g.Ended, tx.Uptime)
	g.Forfeit = m.Forfeited()
	eventGames.Put(tx.Tx, g, server, id, index)
	if m.Ending.Cause == match.NoShow && e.Format != event.League {
		e.Entrants[g.Players[m.Turn()]].Away = true
		events.Put(tx.Tx, e, server, id)
	}
	tx.Schedule(tx.advanceTask(e.Home, e.ID))
}

// isBoard reports whether this thread is in use by an event.
func (tx *Tx) isBoard() bool {
	e, found := tx.EventAt(tx.Place.Channel)
	return found && e.Ending == "" && e.Home != tx.Place.Channel
}

// moveBoard gives an event the new thread of a game whose old one, which is this place, was deleted.
func (tx *Tx) moveBoard(m match.Match) {
	server, id := tx.Place.Server, m.Memo.Event.ID
	g, _ := eventGames.Get(tx.Tx, server, id, uint64(m.Memo.Event.Index))
	eventBoards.Put(tx.Tx, event.Board{Thread: m.Place.Channel}, server, id, uint64(g.Board))
	venues.Delete(tx.Tx, server, uint64(tx.Place.Channel))
	venues.Put(tx.Tx, event.ID(id), server, uint64(m.Place.Channel))
	tx.Schedule(tx.advanceTask(m.Parent, event.ID(id)))
}

// StartArena lets an arena's time run once the board of its place is out.
const StartArena task.Kind[event.ID] = "start arena"

// StartArena does that task.
func (tx *Tx) StartArena(id event.ID) error {
	if tx.AwaitsBoard() {
		return task.Again(100 * time.Millisecond)
	}
	out := tx.Uptime
	if m, err := tx.Running(); err == nil {
		out = min(out, m.TurnBegan)
	}
	if e, _ := tx.Event(id); e.StartTimer(out) {
		tx.saveEvent(e)
	}
	return nil
}
