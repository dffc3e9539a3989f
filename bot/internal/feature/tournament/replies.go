package tournament

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/pairing"
	"chessbot/chess"
	"chessbot/storage"
)

// eventReply says how an event stands, to a member.
func eventReply(s view.Scene, state *event.State, asker storage.UserID) *view.Reply {
	if !state.Started && state.Ending == "" {
		return signUpReply(s, &state.Event)
	}
	if !state.Started {
		return s.Say(text.Bold(eventName(&state.Event)), text.For("event_end.", state.Ending))
	}
	return standingsReply(s, state, text.M("event.standings"), state.IndexOf(asker))
}

// postReply words a message for an event's home.
func postReply(s view.Scene, state *event.State, p event.Post) *view.Reply {
	switch p.Kind {
	case event.SignUpPost:
		return signUpReply(s, &state.Event)
	case event.ReminderPost:
		return reminderReply(s, &state.Event, p.Page)
	case event.RoundPost:
		return roundReply(s, state, p)
	case event.ReservesPost:
		return reservesReply(s, &state.Event, p.Page)
	case event.ResultsPost:
		return resultsReply(s.Formatter, state, p)
	case event.StandingsPost:
		return standingsReply(s, state, text.M("event.standings"), pairing.Nobody)
	default:
		return finalReply(s, state)
	}
}

// startedReply answers the organiser.
func startedReply(v view.Formatter, e *event.Event) *view.Reply {
	return v.Say(text.M("event.started", "Name", eventName(e), "N", len(e.Entrants)))
}

// listReply lists a server's.
func listReply(s view.Scene, p view.Page[event.Event]) *view.Reply {
	if len(p.Entries) == 0 {
		return s.Private(text.M("event.list_empty"))
	}
	r := s.Private(text.M("event.list"))
	for _, e := range p.Entries {
		state := text.M("event.signing_up")
		switch {
		case e.Ending != "" && showsBoards(&e):
			state = verdictOf(&e, e.Winners)
		case len(e.Winners) > 0:
			state = text.M("event.winner", "Player", s.ShortName(e.Entrants[e.Winners[0]].Seat()),
				"More", strings.Repeat(" …", min(len(e.Winners)-1, 1)))
		case e.Ending != "":
			state = text.M("event.no_winner")
		case e.Started:
			state = text.M("event.running")
		}
		name := cmp.Or(text.Clipped(e.Name, 60), s.Printer.Print(text.For("format.", e.Format)))
		r.AddLines(text.Inline(text.Raw(fmt.Sprintf("#%d %s", e.ID, name)), text.Raw(text.ChannelLink(e.Home)), state))
	}
	r.AddNotes(p.Pointer("event list")...)
	return r
}

// obstacleReply tells an event's home why the event waits, and the remedy.
func obstacleReply(s view.Scene, e *event.Event, o obstacle) *view.Reply {
	why := text.M("event.thread_cap")
	if refusal, ok := errors.AsType[text.Refusal](checkThreads(s.Formatter)); ok && o != tooManyThreads {
		why = refusal.Message
	} else if o != tooManyThreads {
		why = text.M("event.threads_refused")
	}
	return s.Say(text.M("event.waits", "Name", eventName(e), "Why", why))
}

func finalReply(s view.Scene, state *event.State) *view.Reply {
	const mostWinners = 20
	if !state.Started {
		return eventReply(s, state, 0)
	}
	r := standingsReply(s, state, text.M("event.final"), pairing.Nobody)
	var winners []event.Entrant
	for _, i := range view.OnPage(state.FindWinners(), 0, mostWinners) {
		winners = append(winners, state.Entrants[i])
	}
	if state.Format.Traits().HasTeams {
		r.AddLines(verdictOf(&state.Event, state.FindWinners()))
	} else if len(winners) > 0 {
		r.AddLines(text.M("event.won_by"))
		pingEntrants(s, r, winners)
	}
	r.AddNotes(text.M("event.afterwards", "ID", state.ID))
	if !s.CannotAttach {
		r.Attach(tableFiles(state)...)
	}
	return r
}

// eventName is the organiser's, or else made of the format and the id.
func eventName(e *event.Event) text.Message {
	if e.Name == "" {
		return text.M("event.unnamed", "Format", text.For("format.", e.Format), "ID", e.ID)
	}
	return text.Raw(text.Plain(e.Name))
}

func eventTerms(e *event.Event) text.Message {
	parts := []text.Message{text.For("format.", e.Format)}
	if e.Format.Traits().HasTeams {
		parts = append(parts, teamsOf(e))
	}
	switch {
	case e.Format.Traits().Timed:
		parts = append(parts, text.Exact(e.Length))
	case e.Double:
		parts = append(parts, text.M("event.double"))
	case e.Format.Traits().HasByes && e.Rounds > 0:
		parts = append(parts, text.M("event.rounds", "N", e.Rounds))
	}
	return text.Join(", ", append(parts, view.TermsOf(e.Rules, e.Clock, e.Rated))...)
}

// boardName names an event's thread.
func boardName(v view.Formatter, number int) string {
	return v.Printer.Print(text.M("event.board", "N", number))
}

// checkThreads returns why an event could not be played in threads here, or nil.
func checkThreads(v view.Formatter) error {
	v.Missing = slices.DeleteFunc(slices.Clone(v.Missing),
		func(k text.Key) bool { return k == "permission.attach" || k == "permission.history" })
	switch {
	case len(v.Missing) > 0:
		return text.Refuse("event.bot_lacks", "Missing", v.MissingPermissions())
	case v.ThreadsAreMute:
		return text.Refuse("event.everyone_lacks", "Missing", text.M("permission.send_in_threads"))
	}
	return nil
}

// pingEntrants adds a line that pings entrants.
func pingEntrants(s view.Scene, r *view.Reply, entrants []event.Entrant) {
	var mentions []text.Message
	for _, entrant := range entrants {
		mentions = append(mentions, s.Mention(entrant.Member))
		s.Ping(r, entrant.Seat())
	}
	r.ExtendLine(" ", mentions...)
}

// labelOf says which event and round a game belongs to, and how the event goes on after it.
func labelOf(s view.Scene, m match.Match) (label view.Label, arranged bool) {
	if !m.InEvent() {
		return label, false
	}
	e, _ := getEvent(s.Tx, event.ID(m.Memo.Event.ID))
	label = view.Label{
		Event: titleIn(&e), Round: m.Memo.Event.Round, Title: []text.Message{eventName(&e)},
		Opening: []text.Message{s.IfReadable("event.moving", "event.moving_unread")},
		Result:  []text.Message{text.M("event.go_home", "Home", text.ChannelLink(m.Parent))},
	}
	if e.Format.Traits().InRounds {
		label.Title = append(label.Title, roundName(&e, m.Memo.Event.Round))
	}
	g, _ := eventGames.Get(s.Tx.Tx, s.Tx.Place.Server, uint64(e.ID), uint64(m.Memo.Event.Index))
	if g.Replay {
		label.DrawOffer = []text.Message{text.M("event.replay", "Player", s.Occupant(m.Seats[chess.Black]))}
		label.Opening = append(label.Opening, label.DrawOffer...)
	}
	if e.Format.Traits().HasTeams {
		label.Teams = [2]string{e.Teams[e.Entrants[g.Players[0]].Team], e.Teams[e.Entrants[g.Players[1]].Team]}
	}
	if e.Format.Traits().Timed && m.Play.Plies() < event.ShortDraw {
		label.DrawOffer = []text.Message{text.M("event.short_draw", "N", event.ShortDraw/2)}
	}
	if m.Ending != nil && m.Ending.Cause == match.NoShow && !e.Format.Traits().Slow && e.Ending == "" {
		label.Result = []text.Message{text.M("event.no_show", "Player", s.Occupant(m.Seats[m.Turn()]))}
	}
	return label, true
}
