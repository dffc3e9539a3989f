package club

import (
	"slices"
	"time"

	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/schedule/task"
	"chessbot/storage"
)

// An event has no timer or sender of its own. Every change to it schedules its director, which
// plans on a snapshot, and commits the plan unless a later change has scheduled it again.
const (
	AdvanceEvent      task.Kind[event.ID]    = "direct"  // in the home's queue
	SendEventPost     task.Kind[EventPost]   = "post"    // likewise
	RefreshEventPosts task.Kind[event.ID]    = "refresh" // likewise: it edits the posts that are out of date
	CreateThread      task.Kind[ThreadOrder] = "board"   // in the background, since Discord may take minutes
)

// An EventPost is a message that an event's home is owed.
type EventPost struct {
	Event  event.ID   `json:"event"`
	Post   event.Post `json:"post"`
	Origin Origin     `json:"origin,omitzero"`
	Nonce  string     `json:"nonce"`
}

// A ThreadOrder is a thread to be made, on a message that makes asking twice harmless.
type ThreadOrder struct {
	Event  event.ID          `json:"event"`
	Number int               `json:"number"`
	Nonce  string            `json:"nonce"`
	Anchor storage.MessageID `json:"anchor,omitzero"` // once it is sent
}

// A LivePost is a message that is kept up to date by edits.
type LivePost struct {
	Post    event.Post        `json:"post"`
	Message storage.MessageID `json:"message"`
	Digest  uint32            `json:"digest"` // of its text
	Written time.Time         `json:"written"`
}

// livePosts has the latest sign-up or standings in slot 0, and the pages of the latest round after it.
var livePosts = storage.Table[LivePost]{Name: "event posts"} // by event and slot

// EditSpacing is the least time between two edits of a message.
const EditSpacing = 2 * time.Second

func (tx *Tx) advanceTask(home storage.ChannelID, id event.ID) task.Task {
	return AdvanceEvent.Keyed(tx.In(home).Place, uint64(id), id)
}

func (tx *Tx) post(e event.Event, post event.Post, origin Origin) {
	tx.Schedule(SendEventPost.New(tx.In(e.Home).Place, EventPost{e.ID, post, origin, NewNonce()}))
}

// ApplyPlan commits a step that a Directing task has planned, if that still holds.
func (tx *Tx) ApplyPlan(t task.Task, s *event.State, plan event.Plan) {
	if t.Superseded(tx.Tx) {
		return
	}
	server, id := tx.Place.Server, uint64(s.ID)
	events.Put(tx.Tx, s.Event, server, id)
	for _, post := range plan.Posts {
		tx.post(s.Event, post, Origin{})
	}
	for _, index := range plan.Changed {
		eventGames.Put(tx.Tx, s.Games[index], server, id, uint64(index))
		if thread := s.Thread(s.Games[index]); thread != 0 {
			tx.Schedule(OpenEventGame.New(tx.In(thread).Place, gameOrderOf(s, index)))
		}
	}
	if plan.Order != 0 {
		eventBoards.Put(tx.Tx, event.Board{Ordered: true}, server, id, uint64(plan.Order))
		tx.Schedule(CreateThread.New(tx.Place, ThreadOrder{Event: s.ID, Number: plan.Order, Nonce: NewNonce()}))
	}
	if plan.Ended {
		tx.concludeEvent(s.Event)
	}

	tx.refreshPosts(s.ID)
	if s.Ending == "" && plan.Wakes {
		next := tx.advanceTask(s.Home, s.ID).At(plan.Wake)
		next.NotBefore = plan.WakeAt
		tx.Schedule(next)
	}
}

// LivePosts returns those of an event.
func (tx *Tx) LivePosts(id event.ID) (posts []LivePost) {
	for _, post := range livePosts.Scan(tx.Tx, tx.Place.Server, uint64(id)) {
		posts = append(posts, post)
	}
	return posts
}

// RecordPost notes a message that has been sent. It takes the place of the last of its sort. A break begins
// with its standings, so whatever held them up costs the players none of it.
func (tx *Tx) RecordPost(id event.ID, post LivePost) {
	if post.Post.Kind == event.ReminderPost {
		return
	}
	livePosts.Put(tx.Tx, post, tx.Place.Server, uint64(id), post.slot())
	if e, _ := tx.Event(id); e.InBreak && post.Post.Kind == event.StandingsPost && e.StartTimer(tx.Uptime) {
		tx.saveEvent(e)
	}
	tx.refreshPosts(id) // The event may have changed while the message waited.
}

// RecordThread gives an event the thread that it has ordered. With none, it orders again.
func (tx *Tx) RecordThread(order ThreadOrder, thread storage.ChannelID) {
	eventBoards.Put(tx.Tx, event.Board{Thread: thread}, tx.Place.Server, uint64(order.Event), uint64(order.Number))
	if thread != 0 {
		venues.Put(tx.Tx, order.Event, tx.Place.Server, uint64(thread))
		tx.clearObstacles(order.Event, NoNewThreads, TooManyThreads)
	}
	if e, _ := tx.Event(order.Event); e.Ending != "" {
		tx.ArchiveWhenIdle(thread)
	}
	tx.Schedule(tx.advanceTask(tx.Place.Channel, order.Event))
}

// loadEvents has each unfinished event looked at, whose home may have been deleted meanwhile.
func (c *Club) loadEvents(tx *Tx) {
	for e := range tx.Events() {
		if e.Ending == "" {
			c.Tasks.Add(tx.advanceTask(e.Home, e.ID))
		}
	}
}

// AbandonVenue stops the event whose home this was, or takes a board away from it.
func (tx *Tx) AbandonVenue() {
	e, found := tx.EventAt(tx.Place.Channel)
	if !found || e.Ending != "" {
		return
	}
	if e.Home == tx.Place.Channel {
		_ = tx.StopEvent(e, 0) // it is not over
		return
	}
	server, s := tx.Place.Server, tx.StateOf(e)
	venues.Delete(tx.Tx, server, uint64(tx.Place.Channel))
	number := 1 + slices.Index(s.Boards, event.Board{Thread: tx.Place.Channel})
	eventBoards.Put(tx.Tx, event.Board{}, server, uint64(e.ID), uint64(number))
	for index, g := range s.Games {
		if g.Open() && g.Board == number {
			g.Board, g.ID = 0, 0
			eventGames.Put(tx.Tx, g, server, uint64(e.ID), uint64(index))
		}
	}
	tx.Schedule(tx.advanceTask(e.Home, e.ID))
}

func (tx *Tx) refreshPosts(id event.ID) {
	tx.Schedule(RefreshEventPosts.Keyed(tx.Place, uint64(id), id))
}

// MainPostWritten returns when an event's sign-up or standings were last sent or edited.
func (tx *Tx) MainPostWritten(id event.ID) time.Time {
	main, _ := livePosts.Get(tx.Tx, tx.Place.Server, uint64(id), 0)
	return main.Written
}

// slot returns where a post is kept among the livePosts.
func (p LivePost) slot() uint64 {
	if p.Post.Kind == event.RoundPost {
		return uint64(1 + p.Post.Page)
	}
	return 0
}

// RecordEdit notes the edit of a message, unless a newer post has taken its place meanwhile.
func (tx *Tx) RecordEdit(id event.ID, message storage.MessageID, post LivePost) {
	if kept, _ := livePosts.Get(tx.Tx, tx.Place.Server, uint64(id), post.slot()); kept.Message == message {
		post.Written = tx.Wall.UTC()
		livePosts.Put(tx.Tx, post, tx.Place.Server, uint64(id), post.slot())
	}
}
