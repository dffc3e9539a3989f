package tournament

import (
	"slices"
	"time"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/schedule/task"
	"chessbot/storage"
)

func schedulePost(tx *club.Tx, e event.Event, post event.Post, origin club.Origin) {
	tx.Schedule(sendEventPost.New(tx.In(e.Home).Place, eventPost{e.ID, post, origin, club.NewNonce()}))
}

// livePostsOf returns those of an event.
func livePostsOf(tx *club.Tx, id event.ID) (posts []livePost) {
	for _, post := range livePosts.Scan(tx.Tx, tx.Place.Server, uint64(id)) {
		posts = append(posts, post)
	}
	return posts
}

// placeDeleted stops the event whose home this was, or takes a board away from it.
func placeDeleted(tx *club.Tx) {
	e, found := eventAt(tx, tx.Place.Channel)
	if !found || e.Ending != "" {
		return
	}
	if e.Home == tx.Place.Channel {
		_ = stop(tx, e, 0) // The event is not over, so this is not refused.
		return
	}
	server, s := tx.Place.Server, stateOf(tx, e)
	venues.Delete(tx.Tx, server, uint64(tx.Place.Channel))
	number := 1 + slices.Index(s.Boards, event.Board{Thread: tx.Place.Channel})
	eventBoards.Put(tx.Tx, event.Board{}, server, uint64(e.ID), uint64(number))
	for index, g := range s.Games {
		if g.Open() && g.Board == number {
			g.Board, g.ID = 0, 0
			eventGames.Put(tx.Tx, g, server, uint64(e.ID), uint64(index))
		}
	}
	tx.Schedule(advanceTask(tx, e.Home, e.ID))
}

// An event has no timer or sender of its own. Every change to it schedules an advanceEvent task, which
// plans on a snapshot, and commits the plan unless a later change has scheduled it again.
const (
	// advanceEvent plans the next step, in the home's queue.
	advanceEvent task.Kind[event.ID] = "direct"
	// sendEventPost sends a message, in the home's queue.
	sendEventPost task.Kind[eventPost] = "post"
	// refreshEventPosts edits the posts that are out of date, in the home's queue.
	refreshEventPosts task.Kind[event.ID] = "refresh"
	// createThread runs in the background, since Discord may take minutes.
	createThread task.Kind[threadOrder] = "board"
)

// An eventPost is a message that an event's home is owed.
type eventPost struct {
	Event  event.ID    `json:"event"`
	Post   event.Post  `json:"post"`
	Origin club.Origin `json:"origin,omitzero"`
	Nonce  string      `json:"nonce"`
}

// A threadOrder is a thread to be made, on a message that makes asking twice harmless.
type threadOrder struct {
	Event  event.ID `json:"event"`
	Number int      `json:"number"`
	Nonce  string   `json:"nonce"`
	// Anchor is set once that message is sent.
	Anchor storage.MessageID `json:"anchor,omitzero"`
}

// A livePost is a message that is kept up to date by edits.
type livePost struct {
	Post    event.Post        `json:"post"`
	Message storage.MessageID `json:"message"`
	// Digest tells whether the message's text has changed.
	Digest  uint32    `json:"digest"`
	Written time.Time `json:"written"`
}

// livePosts has the latest sign-up or standings in slot 0, and the pages of the latest round after it.
var livePosts = storage.Table[livePost]{Name: "event posts"} // It is keyed by event and slot.

func advanceTask(tx *club.Tx, home storage.ChannelID, id event.ID) task.Task {
	return advanceEvent.Keyed(tx.In(home).Place, uint64(id), id)
}

// applyPlan commits a step that an advanceEvent task has planned, if that still holds.
func applyPlan(tx *club.Tx, t task.Task, s *event.State, plan event.Plan) {
	if t.Superseded(tx.Tx) {
		return
	}
	server, id := tx.Place.Server, uint64(s.ID)
	if plan.Ended {
		s.Season = currentSeason(tx)
	}
	events.Put(tx.Tx, s.Event, server, id)
	for _, post := range plan.Posts {
		schedulePost(tx, s.Event, post, club.Origin{})
	}
	for _, index := range plan.Changed {
		eventGames.Put(tx.Tx, s.Games[index], server, id, uint64(index))
		if thread := s.Thread(s.Games[index]); thread != 0 {
			tx.Schedule(openEventGame.New(tx.In(thread).Place, gameOrderOf(s, index)))
		}
	}
	if plan.Order != 0 {
		eventBoards.Put(tx.Tx, event.Board{Ordered: true}, server, id, uint64(plan.Order))
		tx.Schedule(createThread.New(tx.Place, threadOrder{Event: s.ID, Number: plan.Order, Nonce: club.NewNonce()}))
	}
	if plan.Ended {
		concludeEvent(tx, s.Event)
	}

	refreshPosts(tx, s.ID)
	if s.Ending == "" && plan.Wakes {
		next := advanceTask(tx, s.Home, s.ID).At(plan.Wake)
		next.NotBefore = plan.WakeAt
		tx.Schedule(next)
	}
}

// recordPost notes a message that has been sent. It takes the place of the last of its sort. A break begins
// with its standings, so whatever held them up costs the players none of it.
func recordPost(tx *club.Tx, id event.ID, post livePost) {
	if slices.Contains([]event.PostKind{event.ReminderPost, event.ReservesPost, event.ResultsPost}, post.Post.Kind) {
		return // These are news of one moment, and are not kept up to date.
	}
	livePosts.Put(tx.Tx, post, tx.Place.Server, uint64(id), post.slot())
	if e, _ := getEvent(tx, id); e.InBreak && post.Post.Kind == event.StandingsPost && e.StartTimer(tx.Uptime) {
		saveEvent(tx, e)
	}
	refreshPosts(tx, id) // The event may have changed while the message waited.
}

// recordThread gives an event the thread that it has ordered. With none, it orders again.
func recordThread(tx *club.Tx, order threadOrder, thread storage.ChannelID) {
	eventBoards.Put(tx.Tx, event.Board{Thread: thread}, tx.Place.Server, uint64(order.Event), uint64(order.Number))
	if thread != 0 {
		venues.Put(tx.Tx, order.Event, tx.Place.Server, uint64(thread))
		clearObstacles(tx, order.Event, noNewThreads, tooManyThreads)
	}
	if e, _ := getEvent(tx, order.Event); e.Ending != "" {
		tx.ArchiveWhenIdle(thread)
	}
	tx.Schedule(advanceTask(tx, tx.Place.Channel, order.Event))
}

// loadEvents has each unfinished event looked at, whose home may have been deleted meanwhile.
func loadEvents(tx *club.Tx) {
	for e := range allEvents(tx) {
		if e.Ending == "" {
			tx.Club().Tasks.Add(advanceTask(tx, e.Home, e.ID))
		}
	}
}

func refreshPosts(tx *club.Tx, id event.ID) {
	tx.Schedule(refreshEventPosts.Keyed(tx.Place, uint64(id), id))
}

// mainPostWritten returns when an event's sign-up or standings were last sent or edited.
func mainPostWritten(tx *club.Tx, id event.ID) time.Time {
	main, _ := livePosts.Get(tx.Tx, tx.Place.Server, uint64(id), 0)
	return main.Written
}

// slot returns where a post is kept among the livePosts.
func (p livePost) slot() uint64 {
	if p.Post.Kind == event.RoundPost {
		return uint64(1 + p.Post.Page)
	}
	return 0
}

// recordEdit notes the edit of a message, unless a newer post has taken its place meanwhile.
func recordEdit(tx *club.Tx, id event.ID, message storage.MessageID, post livePost) {
	if kept, _ := livePosts.Get(tx.Tx, tx.Place.Server, uint64(id), post.slot()); kept.Message == message {
		post.Written = tx.Wall.UTC()
		livePosts.Put(tx.Tx, post, tx.Place.Server, uint64(id), post.slot())
	}
}
