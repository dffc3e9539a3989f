package club

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

// An event's games and boards are records of their own, so that a result rewrites little.
var (
	events      = storage.Table[event.Event]{Name: "events"}       // by id
	eventGames  = storage.Table[event.Game]{Name: "event games"}   // by event and index
	eventBoards = storage.Table[event.Board]{Name: "event boards"} // by event and number
	venues      = storage.Table[event.ID]{Name: "venues"}          // by channel: a home's latest event, or a board's
)

// Event returns the one with an id.
func (tx *Tx) Event(id event.ID) (e event.Event, found bool) {
	return events.Get(tx.Tx, tx.Place.Server, uint64(id))
}

// EventAt returns the latest event that has had its home, or a board, in a channel.
func (tx *Tx) EventAt(channel storage.ChannelID) (e event.Event, found bool) {
	id, _ := venues.Get(tx.Tx, tx.Place.Server, uint64(channel))
	return tx.Event(id)
}

// Events yields the server's, the newest first.
func (tx *Tx) Events() iter.Seq[event.Event] {
	return func(yield func(event.Event) bool) {
		for _, e := range events.ScanBack(tx.Tx, tx.Place.Server) {
			if !yield(e) {
				return
			}
		}
	}
}

// StateOf reads an event's games and boards.
func (tx *Tx) StateOf(e event.Event) *event.State {
	s := &event.State{Event: e}
	for _, g := range eventGames.Scan(tx.Tx, tx.Place.Server, uint64(e.ID)) {
		s.Games = append(s.Games, g)
	}
	for _, b := range eventBoards.Scan(tx.Tx, tx.Place.Server, uint64(e.ID)) {
		s.Boards = append(s.Boards, b)
	}
	return s
}

// OpenEvent opens a sign-up here.
func (tx *Tx) OpenEvent(organiser storage.UserID, terms event.Terms) error {
	if last, found := tx.EventAt(tx.Place.Channel); found && last.Ending == "" {
		return text.Refuse(HomeIsBusy, "N", uint64(last.ID))
	}
	if err := tx.CheckStart(organiser, 0); err != nil {
		return err
	}
	tx.openSignUp(event.New(tx.Place.Channel, terms, tx.Wall))
	return nil
}

func (tx *Tx) openSignUp(e event.Event) {
	e.ID = event.ID(nextKey(tx, events))
	venues.Put(tx.Tx, e.ID, tx.Place.Server, uint64(e.Home))
	tx.post(e, event.Post{Kind: event.SignUpPost}, tx.takeOrigin())
	tx.games++
	tx.saveEvent(e)
}

// saveEvent stores an event, and has its director look at it.
func (tx *Tx) saveEvent(e event.Event) {
	events.Put(tx.Tx, e, tx.Place.Server, uint64(e.ID))
	tx.Schedule(tx.advanceTask(e.Home, e.ID))
}

// ChangeEvent saves what a step does to an event, unless it is refused.
func (tx *Tx) ChangeEvent(e *event.Event, step func() error) error {
	err := step()
	if err == nil {
		tx.saveEvent(*e)
	}
	return err
}

// Enter adds a member to an event, with the rating that they have now.
func (tx *Tx) Enter(e *event.Event, p match.Player) error {
	rating := int(math.Round(tx.stateOf(p.ID, e.Rules).Value))
	return tx.ChangeEvent(e, func() error {
		return cmp.Or(tx.CheckBar(p.ID), e.Enter(event.Entrant{Member: p.ID, Name: p.Name, Username: p.Username, Rating: rating, Since: tx.Uptime}))
	})
}

// StartEvent closes an event's sign-up.
func (tx *Tx) StartEvent(e *event.Event) error {
	return tx.ChangeEvent(e, func() error { return e.Begin(tx.Uptime, tx.club.Dice()) })
}

// StopEvent ends an event as it stands, and has its games aborted. The organiser's own goes on, since
// stopping must not be a way out of a lost game.
func (tx *Tx) StopEvent(e event.Event, organiser storage.UserID) error {
	if e.Ending != "" {
		return event.ErrOver
	}
	e.End(event.Stopped)
	for _, board := range tx.StateOf(e).Boards {
		if m, err := tx.In(board.Thread).Running(); err == nil && m.Memo.Event.ID == uint64(e.ID) && !m.Plays(organiser) {
			_ = tx.ScheduleRuling(m, organiser, Ruling{Abort: true}) // An abort is never refused.
		}
	}
	tx.concludeEvent(e)
	tx.saveEvent(e)
	return nil
}

func (tx *Tx) concludeEvent(e event.Event) {
	tx.post(e, event.Post{Kind: event.FinalPost}, Origin{})
	tx.clearObstacles(e.ID, MuteThreads, NoNewThreads, TooManyThreads)
	for _, board := range tx.StateOf(e).Boards {
		tx.ArchiveWhenIdle(board.Thread)
	}
	if next, recurs := e.Next(tx.Wall); recurs {
		tx.openSignUp(next)
	}
}

// enteredEvent returns an unfinished event that a member is an entrant of.
func (tx *Tx) enteredEvent(member storage.UserID) (id event.ID, found bool) {
	for e := range tx.Events() {
		if e.Ending == "" && e.IndexOf(member) >= 0 {
			return e.ID, true
		}
	}
	return 0, false
}

func (tx *Tx) forgetInEvents(member storage.UserID) {
	var changed []event.Event
	for e := range tx.Events() {
		if e.Forget(member) {
			changed = append(changed, e)
		}
	}
	for _, e := range changed {
		events.Put(tx.Tx, e, tx.Place.Server, uint64(e.ID))
	}
}

// leaveEvents takes a member out of every unfinished event, on behalf of a moderator or of nobody.
func (tx *Tx) leaveEvents(member, moderator storage.UserID) {
	for _, e := range slices.Collect(tx.Events()) {
		if e.Leave(member, moderator) == nil {
			tx.saveEvent(e)
		}
	}
}
