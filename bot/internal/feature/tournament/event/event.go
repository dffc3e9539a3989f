// Package event is a tournament as pure state: who has entered, what is to happen next,
// and how things stand. It has no timer and sends nothing, and time is an argument.
package event

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

// An ID counts a server's events from 1.
type ID uint64

// Terms are what the organiser has decided.
type Terms struct {
	Name   string `json:"name,omitzero"`
	Format Format `json:"format"`
	// Rounds is zero if the number of entrants is to decide.
	Rounds int  `json:"rounds,omitzero"`
	Double bool `json:"double,omitzero"`
	// Length is that of an arena.
	Length time.Duration `json:"length,omitzero"`

	Rules chess.Rules   `json:"rules"`
	Clock storage.Clock `json:"clock"`
	Rated bool          `json:"rated,omitzero"`
	Break time.Duration `json:"break,omitzero"`
	// Grace is the time for each side's first move.
	Grace time.Duration `json:"grace"`

	// Start is zero if the organiser starts the event by hand.
	Start  time.Time `json:"start,omitzero"`
	Weekly bool      `json:"weekly,omitzero"`
	// A weekly event keeps the hour, in its Zone, of its FirstStart. That is zero in the first week.
	Zone       phrase.Zone `json:"zone,omitzero"`
	FirstStart time.Time   `json:"first_start,omitzero"`
	// RulesUnasked is set while the event has the bot's default rules, though the organiser did not name them.
	RulesUnasked bool `json:"rules_unasked,omitzero"`
	// Teams are the names of a team match's sides.
	Teams [2]string `json:"teams,omitzero"`
}

// An Ending is why an event is over. It is stored.
type Ending string

// The endings.
const (
	Completed Ending = "completed"
	Stopped   Ending = "stopped"
	CalledOff Ending = "called_off"
	NoPairing Ending = "no_pairing"
)

// An Event is all of a tournament but its games and its boards.
type Event struct {
	ID   ID                `json:"id"`
	Home storage.ChannelID `json:"home"`
	Terms
	// Asked keeps a weekly event's terms, which its start may change.
	Asked Terms `json:"asked,omitzero"`

	// Entrants keep their order from the start on.
	Entrants []Entrant        `json:"entrants,omitempty"`
	Removed  []storage.UserID `json:"removed,omitempty"`

	// Added are those whom an organiser has entered, and who have been pinged for that.
	Added    []storage.UserID `json:"added,omitempty"`
	OnHold   bool             `json:"on_hold,omitzero"`
	Reminded bool             `json:"reminded,omitzero"`
	// CalledOff counts the weeks running in which the event was called off, before this one.
	CalledOff int `json:"called_off,omitzero"`

	Started bool `json:"started,omitzero"`
	// Shortened is set if a Swiss has become a round robin.
	Shortened   bool        `json:"shortened,omitzero"`
	FirstColour chess.Color `json:"first_colour,omitzero"`
	// Round counts the rounds that are paired.
	Round   int  `json:"round,omitzero"`
	InBreak bool `json:"resting,omitzero"`
	// Until is the end of the break, or of the arena.
	Until storage.Uptime `json:"until,omitzero"`
	// Waiting is set while the break waits for its standings to be out, or the arena for its first board.
	Waiting bool `json:"waiting,omitzero"`

	Ending  Ending `json:"ending,omitzero"`
	Winners []int  `json:"winners,omitempty"` // These are indexes of Entrants.
	// Places has each entrant's final place, or zero if they played no game. It spares the season's table
	// the reading of games. An event that ended under storage format 2 has none.
	Places []int `json:"places,omitempty"`
	// Season is the one in which the event ended, counted from zero.
	Season int `json:"season,omitzero"`
}

// An Entrant who has been forgotten has neither Member nor Name.
type Entrant struct {
	Member   storage.UserID `json:"member,omitzero"`
	Name     string         `json:"name,omitzero"`
	Username string         `json:"username,omitzero"` // It is kept as in a seat.
	Rating   int            `json:"rating"`
	Late     bool           `json:"late,omitzero"`
	Away     bool           `json:"away,omitzero"`
	// Since is when they last joined or returned.
	Since storage.Uptime `json:"since,omitzero"`
	// TakenOutBy is one more than the index of the entrant who made them leave as an organiser, or zero.
	TakenOutBy int `json:"taken_out_by,omitzero"`
	// WantsBye is set while they ask to sit out the next round that is paired.
	WantsBye bool `json:"wants_bye,omitzero"`
	// Team is their side in a team match. They are a Reserve if the other side has nobody to play them.
	Team    Team `json:"team,omitzero"`
	Reserve bool `json:"reserve,omitzero"`
}

// reminderLead is how long before a scheduled start the entrants are reminded.
const reminderLead = 10 * time.Minute

// New opens the sign-up.
func New(home storage.ChannelID, terms Terms, now time.Time) Event {
	e := Event{Home: home, Terms: terms, Reminded: terms.Start.Sub(now) < reminderLead}
	if terms.Weekly {
		e.Asked = terms
	}
	return e
}

// Capacity returns how many may enter.
func (t Terms) Capacity() int { return t.Format.Traits().Capacity }

// IndexOf returns a member's place among the entrants, or -1. No forgotten entrant is member zero.
func (e *Event) IndexOf(member storage.UserID) int {
	return slices.IndexFunc(e.Entrants, func(entrant Entrant) bool { return entrant.Member == member && member != 0 })
}

// Present counts the entrants who have not left.
func (e *Event) Present() (n int) {
	for _, entrant := range e.Entrants {
		if !entrant.Away {
			n++
		}
	}
	return n
}

// TakesEntries reports whether somebody new may still join.
func (e *Event) TakesEntries() bool {
	return e.Ending == "" && (!e.Started || systems[e.Format].takesLateEntries(e))
}

// Enter adds an entrant, or lets one who has left return.
func (e *Event) Enter(entrant Entrant) error {
	at := e.IndexOf(entrant.Member)
	switch {
	case e.Ending != "":
		return ErrOver
	case slices.Contains(e.Removed, entrant.Member):
		return ErrRemoved
	case at >= 0 && e.Started && entrant.Team != e.Entrants[at].Team:
		return ErrTeamsAreSet
	case at >= 0 && !e.Entrants[at].Away && entrant.Team == e.Entrants[at].Team:
		return ErrAlreadyEntered
	case !e.Started && e.Format.Traits().HasTeams:
		return e.enterTeam(entrant)
	case at >= 0:
		e.Entrants[at].Away, e.Entrants[at].Since, e.Entrants[at].TakenOutBy = false, entrant.Since, 0
	case !e.TakesEntries():
		return ErrTooLate
	case len(e.Entrants) == e.Capacity():
		return ErrFull
	default:
		entrant.Late = e.Round > 0
		e.Entrants = append(e.Entrants, entrant)
	}
	return nil
}

// Leave takes a member out of the pairings. Before the start they leave no trace. If an organiser does
// this, for themselves or another, they are named so that it annuls no game of their own.
func (e *Event) Leave(member, organiser storage.UserID) error {
	switch at := e.IndexOf(member); {
	case e.Ending != "":
		return ErrOver
	case at < 0 || e.Entrants[at].Away:
		return ErrNotEntered
	case e.Started:
		e.Entrants[at].Away, e.Entrants[at].WantsBye, e.Entrants[at].TakenOutBy = true, false, 1+e.IndexOf(organiser)
	default:
		e.Entrants = slices.Delete(e.Entrants, at, at+1)
	}
	return nil
}

// Remove is Leave for good. It is for one who has left already too.
func (e *Event) Remove(member, organiser storage.UserID) error {
	entered := e.IndexOf(member) >= 0
	if err := e.Leave(member, organiser); errors.Is(err, ErrOver) || !entered {
		return err
	}
	e.Removed = append(e.Removed, member)
	return nil
}

// Begin closes the sign-up, and draws the lots.
func (e *Event) Begin(now storage.Uptime, dice *rand.Rand) error {
	switch {
	case e.Ending != "":
		return ErrOver
	case e.Started:
		return ErrUnderWay
	case e.OnHold:
		return ErrOnHold
	case len(e.Entrants) < 2:
		return ErrTooFew
	}
	firstColour := chess.Color(dice.IntN(2))
	if err := systems[e.Format].begin(e, dice); err != nil {
		return err
	}
	e.Started, e.FirstColour, e.Until = true, firstColour, now.Add(e.Length)
	return nil
}

// Next returns the event that follows one that is over, if it recurs.
func (e *Event) Next(now time.Time) (next Event, recurs bool) {
	terms := e.Asked
	terms.FirstStart, terms.Start = cmp.Or(e.FirstStart, e.Start), e.Start
	first := terms.FirstStart.In(e.Zone.Location())
	// Half a week's room keeps a start that was set within a second, or in a repeated hour, from coming again.
	const halfAWeek = 84 * time.Hour
	for weeks := 1; e.Weekly && (terms.Start.Sub(e.Start) < halfAWeek || !terms.Start.After(now)); weeks++ {
		at, _ := phrase.On(first, 7*weeks, phrase.TimeOfDay(first))
		terms.Start = at.UTC()
	}
	next = New(e.Home, terms, now)
	if e.Ending == CalledOff {
		next.CalledOff = e.CalledOff + 1
	}
	return next, e.Weekly && e.Ending != Stopped && next.CalledOff < 2
}

// Forget makes a member's row anonymous, and reports whether the event knew them. A removal lasts until the event ends.
func (e *Event) Forget(member storage.UserID) (knew bool) {
	at, removed := e.IndexOf(member), e.Ending != "" && slices.Contains(e.Removed, member)
	if at >= 0 {
		e.Entrants[at].Member, e.Entrants[at].Name, e.Entrants[at].Username = 0, "", ""
	}
	if removed {
		e.Removed = nil
	}
	added := slices.Contains(e.Added, member)
	e.Added = slices.DeleteFunc(e.Added, func(other storage.UserID) bool { return other == member })
	return at >= 0 || removed || added
}

// Clone returns an event that changes independently. It lets storage spare the decoding
// of all the entrants, for each game of a round.
func (e Event) Clone() Event {
	e.Entrants, e.Removed, e.Winners = slices.Clone(e.Entrants), slices.Clone(e.Removed), slices.Clone(e.Winners)
	e.Added, e.Places = slices.Clone(e.Added), slices.Clone(e.Places)
	return e
}

// End ends the event. Nobody can join it any more, so who was removed or added is no longer kept.
func (e *Event) End(why Ending) { e.Ending, e.Removed, e.Added, e.OnHold = why, nil, nil, false }

// Hold keeps anything new from beginning, or lets the event go on again.
func (e *Event) Hold(on bool) error {
	switch {
	case e.Ending != "":
		return ErrOver
	case e.OnHold && on:
		return ErrOnHold
	case !e.OnHold && !on:
		return ErrNotOnHold
	}
	e.OnHold = on
	return nil
}

// Seat returns the entrant's place at a board.
func (e Entrant) Seat() storage.Seat {
	if e.Member == 0 {
		return storage.Seat{State: storage.Forgotten}
	}
	return storage.Seat{State: storage.Taken, Member: e.Member, Name: e.Name, Username: e.Username}
}

// Deadline returns the end of the break or of the arena. While that is Waiting, all of it is still ahead.
func (e *Event) Deadline(now storage.Uptime) storage.Uptime {
	switch {
	case !e.Waiting:
		return e.Until
	case e.InBreak:
		return now.Add(e.Break)
	}
	return now.Add(e.Length)
}

// StartTimer lets the time run of a break or an arena that is Waiting, and reports whether it was.
func (e *Event) StartTimer(now storage.Uptime) (started bool) {
	started, e.Until, e.Waiting = e.Waiting, e.Deadline(now), false
	return started
}

// These are the reasons for which an event says no.
var (
	ErrOver           = text.Refuse("event.over")
	ErrUnderWay       = text.Refuse("event.under_way")
	ErrTooFew         = text.Refuse("event.too_few")
	ErrFull           = text.Refuse("event.full")
	ErrTooLate        = text.Refuse("event.too_late")
	ErrRemoved        = text.Refuse("event.was_removed")
	ErrAlreadyEntered = text.Refuse("event.already_entered")
	ErrNotEntered     = text.Refuse("event.not_entered")
	ErrOnHold         = text.Refuse("event.is_on_hold")
	ErrNotOnHold      = text.Refuse("event.not_on_hold")
	ErrTeamsAreSet    = text.Refuse("event.teams_are_set")
)
