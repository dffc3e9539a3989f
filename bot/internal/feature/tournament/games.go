package tournament

import (
	"cmp"
	"time"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/schedule/task"
	"chessbot/storage"
)

// startArenaTimer does that task.
func startArenaTimer(tx *club.Tx, id event.ID) error {
	if tx.AwaitsBoard() {
		return task.Again(100 * time.Millisecond)
	}
	out := tx.Uptime
	if m, err := tx.Running(); err == nil {
		out = min(out, m.TurnBegan)
	}
	if e, _ := getEvent(tx, id); e.StartTimer(out) {
		saveEvent(tx, e)
	}
	return nil
}

// recordResult gives an event a game's result, or the correction of it.
func recordResult(tx *club.Tx, m match.Match) {
	if !m.InEvent() {
		return
	}
	server, id, index := tx.Place.Server, m.Memo.Event.ID, uint64(m.Memo.Event.Index)
	e, _ := getEvent(tx, event.ID(id))
	g, _ := eventGames.Get(tx.Tx, server, id, index)
	if e.Ending != "" && m.Ending.Cause != match.Corrected {
		tx.ArchiveWhenIdle(m.Place.Channel)
	}
	tooLate := e.Ending != "" || e.Format.Traits().Timed && tx.Uptime >= e.Deadline(tx.Uptime)
	if g.Open() && tooLate && (m.Ending.Cause != match.Corrected || e.Format.Traits().Timed) {
		return
	}
	g.Result, g.Plies, g.Ended = m.Ending.Result, m.Play.Plies(), cmp.Or(g.Ended, tx.Uptime)
	g.Forfeit, g.Corrected = m.Forfeited(), m.Ending.Cause == match.Corrected
	eventGames.Put(tx.Tx, g, server, id, index)
	if e.Ending != "" { // This cannot be left to the home's queue, since the home may be gone.
		settled := stateOf(tx, e)
		settled.Settle()
		events.Put(tx.Tx, settled.Event, server, id)
	}
	if m.Ending.Cause == match.NoShow && !e.Format.Traits().Slow {
		e.Entrants[g.Players[m.Turn()]].Away = true
		events.Put(tx.Tx, e, server, id)
	}
	tx.Schedule(advanceTask(tx, e.Home, e.ID))
}

// openEventGame opens an event's game. It runs in the thread's queue, and so after the last result there is out.
const openEventGame task.Kind[gameOrder] = "seat"

// A gameOrder is one of an event's games, and the board that it has been given.
type gameOrder struct {
	Event event.ID `json:"event"`
	Index int      `json:"index"`
	Board int      `json:"board"`
}

func gameOrderOf(s *event.State, index int) gameOrder {
	return gameOrder{s.ID, index, s.Games[index].Board}
}

// openGame opens the game here, unless it has lost its board or its event.
func openGame(tx *club.Tx, s gameOrder) error {
	e, _ := eventAt(tx, tx.Place.Channel)
	g, _ := eventGames.Get(tx.Tx, tx.Place.Server, uint64(s.Event), uint64(s.Index))
	if e.ID != s.Event || e.Ending != "" || g.Board != s.Board || g.ID != 0 {
		return nil
	}
	clearObstacles(tx, e.ID, muteThreads)
	tx.AbortStrayGame()
	play, err := tx.FirstPosition(club.Terms{Rules: e.Rules})
	if err != nil {
		return err
	}
	m := tx.Match(&storage.Game{Place: tx.Place, Parent: e.Home, OwnThread: true, Play: play, Clock: e.Clock, Rated: e.Rated})
	m.Memo.Event = match.EventGame{ID: uint64(e.ID), Index: s.Index, Round: g.Round, Grace: e.Grace, Arena: e.Format.Traits().Timed}
	for side, i := range g.Players {
		m.Seats[side] = e.Entrants[i].Seat()
	}
	m.Begin()
	tx.SaveAndShow(m, club.Notice{Kind: club.Opened})
	if e.Format.Traits().Timed && e.Waiting {
		tx.Schedule(startArena.New(tx.Place, e.ID))
	}
	g.ID = m.ID
	eventGames.Put(tx.Tx, g, tx.Place.Server, uint64(s.Event), uint64(s.Index))
	return nil
}

// moveBoard gives an event the new thread of a game whose old one, which is this place, was deleted.
func moveBoard(tx *club.Tx, m match.Match) {
	if !m.InEvent() {
		return
	}
	server, id := tx.Place.Server, m.Memo.Event.ID
	g, _ := eventGames.Get(tx.Tx, server, id, uint64(m.Memo.Event.Index))
	eventBoards.Put(tx.Tx, event.Board{Thread: m.Place.Channel}, server, id, uint64(g.Board))
	venues.Delete(tx.Tx, server, uint64(tx.Place.Channel))
	venues.Put(tx.Tx, event.ID(id), server, uint64(m.Place.Channel))
	tx.Schedule(advanceTask(tx, m.Parent, event.ID(id)))
}

// startArena lets an arena's time run once the board of its place is out.
const startArena task.Kind[event.ID] = "start arena"

// checkNotABoard keeps members' own games out of a thread that an event is using.
func checkNotABoard(tx *club.Tx) error {
	if e, found := eventAt(tx, tx.Place.Channel); found && e.Ending == "" && e.Home != tx.Place.Channel {
		return text.Refuse("event.place_is_a_board")
	}
	return nil
}
