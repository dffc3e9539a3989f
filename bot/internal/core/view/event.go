package view

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/pairing"
	"chessbot/storage"
)

// eventName is the organiser's, or else made of the format and the id.
func eventName(e *event.Event) text.Message {
	if e.Name == "" {
		return text.M("event.unnamed", "Format", text.For("format.", e.Format), "ID", e.ID)
	}
	return text.Raw(text.Plain(e.Name))
}

func eventTerms(e *event.Event) text.Message {
	parts := []text.Message{text.For("format.", e.Format)}
	switch {
	case e.Format == event.Arena:
		parts = append(parts, text.Exact(e.Length))
	case e.Double:
		parts = append(parts, text.M("event.double"))
	case e.Format == event.Swiss && e.Rounds > 0:
		parts = append(parts, text.M("event.rounds", "N", e.Rounds))
	}
	return text.Join(", ", append(parts, termsOf(e.Rules, e.Clock, e.Rated))...)
}

// BoardName names an event's thread.
func (v Formatter) BoardName(number int) string {
	return v.Printer.Print(text.M("event.board", "N", number))
}

// CheckThreads returns why an event could not be played in threads here, or nil.
func (v Formatter) CheckThreads() error {
	v.Missing = slices.DeleteFunc(slices.Clone(v.Missing), func(k text.Key) bool { return k == "permission.attach" || k == "permission.history" })
	switch {
	case len(v.Missing) > 0:
		return text.Refuse("event.bot_lacks", "Missing", v.MissingPermissions())
	case v.ThreadsAreMute:
		return text.Refuse("event.everyone_lacks", "Missing", text.M("permission.send_in_threads"))
	}
	return nil
}

// Event says how an event stands, to a member.
func (s Scene) Event(state *event.State, asker storage.UserID) *Reply {
	if !state.Started && state.Ending == "" {
		return s.signUp(&state.Event)
	}
	if !state.Started {
		return s.Say(text.Bold(eventName(&state.Event)), text.For("event_end.", state.Ending))
	}
	return s.standings(state, text.M("event.standings"), state.IndexOf(asker))
}

// EventPost words a message for an event's home.
func (s Scene) EventPost(state *event.State, p event.Post) *Reply {
	switch p.Kind {
	case event.SignUpPost:
		return s.signUp(&state.Event)
	case event.ReminderPost:
		return s.reminder(&state.Event, p.Page)
	case event.RoundPost:
		return s.round(state, p)
	case event.StandingsPost:
		return s.standings(state, text.M("event.standings"), pairing.Nobody)
	default:
		return s.final(state)
	}
}

func onPage[T any](all []T, page, size int) []T {
	return all[min(page*size, len(all)):min((page+1)*size, len(all))]
}

func (s Scene) signUp(e *event.Event) *Reply {
	const roomForNames = 1300
	r := s.Say(text.Bold(eventName(e)), eventTerms(e))
	switch {
	case e.Ending != "":
		r.Lines = append(r.Lines, text.For("event_end.", e.Ending))
	case e.Started:
		r.Lines = append(r.Lines, text.M("event.has_begun"))
	case e.Start.IsZero():
		r.Lines = append(r.Lines, text.M("event.starts_by_hand"))
	default:
		r.Lines = append(r.Lines, text.M("event.starts", "Time", text.DateTime(e.Start), "In", text.RelativeTime(e.Start)))
	}
	if e.Weekly {
		r.Lines = append(r.Lines, text.M("event.weekly"))
	}

	var names []string
	room := roomForNames
	for _, entrant := range e.Entrants {
		name := s.Printer.Print(s.ShortName(entrant.Seat()))
		room -= utf8.RuneCountInString(name) + 2
		if room < 0 {
			names = append(names, s.Printer.Print(text.M("event.more_entrants")))
			break
		}
		names = append(names, name)
	}
	r.Lines = append(r.Lines, text.M("event.entrants", "N", len(e.Entrants), "Most", e.Capacity(), "Names", cmp.Or(strings.Join(names, ", "), "–")))
	if e.Ending == "" {
		r.Notes = []text.Message{text.M("event.how", "Grace", text.Exact(e.Grace))}
		r.buttons = []ButtonID{{Subject: Enter, Game: storage.GameID(e.ID)}, {Subject: Withdraw, Game: storage.GameID(e.ID)}}
	}
	return r
}

// Entered tells a member what their entry means.
func (v Formatter) Entered(e *event.Event) *Reply {
	if e.Started && e.Format != event.Arena {
		return v.Private(text.M("event.entered_late", "Name", eventName(e)))
	}
	return v.Private(text.M("event.entered", "Name", eventName(e)))
}

// Started answers the organiser.
func (v Formatter) Started(e *event.Event) *Reply {
	return v.Say(text.M("event.started", "Name", eventName(e), "N", len(e.Entrants)))
}

func (s Scene) reminder(e *event.Event, page int) *Reply {
	r := s.Say(text.M("event.reminder", "Name", eventName(e), "In", text.RelativeTime(e.Start)))
	s.pingEntrants(r, onPage(e.Entrants, page, event.PingsOnAPage))
	return r
}

// pingEntrants adds a line that pings entrants.
func (s Scene) pingEntrants(r *Reply, entrants []event.Entrant) {
	var mentions []text.Message
	for _, entrant := range entrants {
		mentions = append(mentions, s.Mention(entrant.Member))
		s.ping(r, entrant.Seat())
	}
	r.Lines[len(r.Lines)-1] = text.Join(" ", append(r.Lines[len(r.Lines)-1:], mentions...)...)
}

func (s Scene) round(state *event.State, p event.Post) *Reply {
	heading := text.M("event.round", "N", p.Round, "Of", state.Rounds)
	if p.Round == 0 {
		heading = text.Bold(text.M("event.all_games"))
	}
	r := s.Say(text.Inline(heading, eventName(&state.Event)))
	if state.Shortened && p.Round == 1 {
		r.Lines = append(r.Lines, text.M("event.shortened"))
	}
	for _, g := range onPage(state.Listed(p.Round), p.Page, event.GamesOnAPage) {
		r.Lines = append(r.Lines, s.pairingLine(state, g))
	}
	return r
}

func (v Formatter) pairingLine(state *event.State, g event.Game) text.Message {
	white := v.ShortName(state.Entrants[g.Players[0]].Seat())
	place := text.M("event.board_coming")
	switch thread := state.Thread(g); {
	case g.Players[1] == pairing.Nobody && state.Format == event.Swiss:
		return text.M("event.bye", "Player", white)
	case g.Players[1] == pairing.Nobody:
		return text.M("event.rest", "Player", white)
	case thread != 0:
		place = text.Raw(text.ChannelLink(thread))
	case g.Forfeit && g.ID == 0:
		place = text.M("event.not_played")
	case !g.Open() || state.Ending != "":
		place = text.Raw("–")
	}
	return text.M("event.pairing", "White", white, "Black", v.ShortName(state.Entrants[g.Players[1]].Seat()), "Place", place)
}

// eventOpening is the first board of an event's game.
func (s Scene) eventOpening(m match.Match) *Reply {
	e, _ := s.Tx.Event(event.ID(m.Memo.Event.ID))
	title := []text.Message{eventName(&e), terms(m.Game)}
	if e.Format == event.Swiss || e.Format == event.RoundRobin {
		title = slices.Insert(title, 1, text.M("event.round", "N", m.Memo.Event.Round, "Of", e.Rounds))
	}
	r := s.board(m)
	r.board.title, r.board.Stays = []text.Message{text.Inline(title...)}, true
	r.Notes = append(r.Notes, s.ifReadable("event.moving", "event.moving_unread"))
	r.PingBoth(m)
	return r
}

// whereNext tells the players of a finished game how their event goes on.
func (s Scene) whereNext(m match.Match) text.Message {
	e, _ := s.Tx.Event(event.ID(m.Memo.Event.ID))
	if m.Ending.Cause == match.NoShow && e.Format != event.League && e.Ending == "" {
		return text.M("event.no_show", "Player", s.Occupant(m.Seats[m.Turn()]))
	}
	return text.M("event.go_home", "Home", text.ChannelLink(m.Parent))
}

func (s Scene) final(state *event.State) *Reply {
	const mostWinners = 20
	if !state.Started {
		return s.Event(state, 0)
	}
	r := s.standings(state, text.M("event.final"), pairing.Nobody)
	var winners []event.Entrant
	for _, i := range onPage(state.FindWinners(), 0, mostWinners) {
		winners = append(winners, state.Entrants[i])
	}
	if len(winners) > 0 {
		r.Lines = append(r.Lines, text.M("event.won_by"))
		s.pingEntrants(r, winners)
	}
	r.Notes = []text.Message{text.M("event.afterwards", "ID", state.ID)}
	if !s.CannotAttach {
		r.files = []file{s.tableFile(state)}
	}
	return r
}

// Events lists a server's.
func (s Scene) Events(p Page[event.Event]) *Reply {
	if len(p.entries) == 0 {
		return s.Private(text.M("event.list_empty"))
	}
	r := s.Private(text.M("event.list"))
	for _, e := range p.entries {
		state := text.M("event.signing_up")
		switch {
		case len(e.Winners) > 0:
			state = text.M("event.winner", "Player", s.ShortName(e.Entrants[e.Winners[0]].Seat()), "More", strings.Repeat(" …", min(len(e.Winners)-1, 1)))
		case e.Ending != "":
			state = text.M("event.no_winner")
		case e.Started:
			state = text.M("event.running")
		}
		name := cmp.Or(text.Clipped(e.Name, 60), s.Printer.Print(text.For("format.", e.Format)))
		r.Lines = append(r.Lines, text.Inline(text.Raw(fmt.Sprintf("#%d %s", e.ID, name)), text.Raw(text.ChannelLink(e.Home)), state))
	}
	r.Notes = p.pointer("event list")
	return r
}

// Obstacle tells an event's home why the event waits, and the remedy.
func (s Scene) Obstacle(e *event.Event, o club.Obstacle) *Reply {
	why := text.M("event.thread_cap")
	if refusal, ok := errors.AsType[text.Refusal](s.CheckThreads()); ok && o != club.TooManyThreads {
		why = refusal.Message
	} else if o != club.TooManyThreads {
		why = text.M("event.threads_refused")
	}
	return s.Say(text.M("event.waits", "Name", eventName(e), "Why", why))
}
