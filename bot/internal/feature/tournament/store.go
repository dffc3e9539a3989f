package tournament

import (
	"cmp"
	"iter"
	"slices"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

// getEvent returns the one with an id.
func getEvent(tx *club.Tx, id event.ID) (e event.Event, found bool) {
	return events.Get(tx.Tx, tx.Place.Server, uint64(id))
}

// allEvents yields the server's, the newest first.
func allEvents(tx *club.Tx) iter.Seq[event.Event] {
	return func(yield func(event.Event) bool) {
		for _, e := range events.ScanBack(tx.Tx, tx.Place.Server) {
			if !yield(e) {
				return
			}
		}
	}
}

// stop ends an event as it stands, and has its games aborted. The organiser's own goes on, since
// stopping must not be a way out of a lost game.
func stop(tx *club.Tx, e event.Event, organiser storage.UserID) error {
	if e.Ending != "" {
		return event.ErrOver
	}
	e.End(event.Stopped)
	for _, board := range stateOf(tx, e).Boards {
		if m, err := tx.In(board.Thread).Running(); err == nil && m.Memo.Event.ID == uint64(e.ID) && !m.Plays(organiser) {
			_ = tx.ScheduleRuling(m, organiser, club.Ruling{Abort: true}) // An abort is never refused.
		}
	}
	concludeEvent(tx, e)
	saveEvent(tx, e)
	return nil
}

// addEntrant adds a member to an event, with the rating that they have now.
func addEntrant(tx *club.Tx, e *event.Event, p match.Player, team event.Team) error {
	entrant := event.Entrant{
		Member: p.ID, Name: p.Name, Username: p.Username, Team: team, Since: tx.Uptime,
		Rating: view.Rounded(tx.Ratings().StateOf(p.ID, e.Rules).Value),
	}
	return changeEvent(tx, e, func() error { return cmp.Or(tx.CheckMember(p.ID), e.Enter(entrant)) })
}

// start closes an event's sign-up.
func start(tx *club.Tx, e *event.Event) error {
	return changeEvent(tx, e, func() error { return e.Begin(tx.Uptime, tx.Club().Dice()) })
}

// An event's games and boards are records of their own, so that a result rewrites little.
var (
	// events is keyed by id.
	events = storage.Table[event.Event]{Name: "events"}
	// eventGames is keyed by event and index.
	eventGames = storage.Table[event.Game]{Name: "event games"}
	// eventBoards is keyed by event and number.
	eventBoards = storage.Table[event.Board]{Name: "event boards"}
	// venues gives a home its latest event, and a board its event. It is keyed by channel.
	venues = storage.Table[event.ID]{Name: "venues"}
)

// eventAt returns the latest event that has had its home, or a board, in a channel.
func eventAt(tx *club.Tx, channel storage.ChannelID) (e event.Event, found bool) {
	id, _ := venues.Get(tx.Tx, tx.Place.Server, uint64(channel))
	return getEvent(tx, id)
}

// stateOf reads an event's games and boards.
func stateOf(tx *club.Tx, e event.Event) *event.State {
	s := &event.State{Event: e}
	for _, g := range eventGames.Scan(tx.Tx, tx.Place.Server, uint64(e.ID)) {
		s.Games = append(s.Games, g)
	}
	for _, b := range eventBoards.Scan(tx.Tx, tx.Place.Server, uint64(e.ID)) {
		s.Boards = append(s.Boards, b)
	}
	return s
}

// openEvent opens a sign-up here.
func openEvent(tx *club.Tx, organiser storage.UserID, terms event.Terms) error {
	if last, found := eventAt(tx, tx.Place.Channel); found && last.Ending == "" {
		return text.Refuse("event.home_is_busy", "N", uint64(last.ID))
	}
	if err := tx.CheckStart(organiser, 0); err != nil {
		return err
	}
	openSignUp(tx, event.New(tx.Place.Channel, terms, tx.Wall))
	return nil
}

func openSignUp(tx *club.Tx, e event.Event) {
	e.ID = event.ID(club.NextKey(tx, events))
	venues.Put(tx.Tx, e.ID, tx.Place.Server, uint64(e.Home))
	schedulePost(tx, e, event.Post{Kind: event.SignUpPost}, tx.TakeOrigin())
	tx.CountAsGame()
	saveEvent(tx, e)
}

// saveEvent stores an event, and has its next step planned.
func saveEvent(tx *club.Tx, e event.Event) {
	events.Put(tx.Tx, e, tx.Place.Server, uint64(e.ID))
	tx.Schedule(advanceTask(tx, e.Home, e.ID))
}

// changeEvent saves what a step does to an event, unless it is refused.
func changeEvent(tx *club.Tx, e *event.Event, step func() error) error {
	err := step()
	if err == nil {
		saveEvent(tx, *e)
	}
	return err
}

func concludeEvent(tx *club.Tx, e event.Event) {
	schedulePost(tx, e, event.Post{Kind: event.FinalPost}, club.Origin{})
	clearObstacles(tx, e.ID, muteThreads, noNewThreads, tooManyThreads)
	for _, board := range stateOf(tx, e).Boards {
		tx.ArchiveWhenIdle(board.Thread)
	}
	if next, recurs := e.Next(tx.Wall); recurs {
		openSignUp(tx, next)
	}
}

func forgetInEvents(tx *club.Tx, member storage.UserID) {
	var changed []event.Event
	for e := range allEvents(tx) {
		if e.Forget(member) {
			changed = append(changed, e)
		}
	}
	for _, e := range changed {
		events.Put(tx.Tx, e, tx.Place.Server, uint64(e.ID))
	}
}

// leaveEvents takes a member out of every unfinished event, on behalf of a moderator or of nobody.
func leaveEvents(tx *club.Tx, member, moderator storage.UserID) {
	for _, e := range slices.Collect(allEvents(tx)) {
		if e.Leave(member, moderator) == nil {
			saveEvent(tx, e)
		}
	}
}

// checkNotEntered keeps a member from being forgotten while they are an entrant of an unfinished event.
func checkNotEntered(tx *club.Tx, member storage.UserID) error {
	for e := range allEvents(tx) {
		if e.Ending == "" && e.IndexOf(member) >= 0 {
			return text.Refuse("event.still_entered", "N", e.ID)
		}
	}
	return nil
}
