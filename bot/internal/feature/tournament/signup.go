package tournament

import (
	"cmp"
	"strings"

	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

func signUpReply(s view.Scene, e *event.Event) *view.Reply {
	const roomForNames = 1200
	r := s.Say(text.Bold(eventName(e)), eventTerms(e))
	switch {
	case e.Ending != "":
		r.AddLines(text.For("event_end.", e.Ending))
	case e.Started:
		r.AddLines(text.M("event.has_begun"))
	case e.Start.IsZero():
		r.AddLines(text.M("event.starts_by_hand"))
	default:
		r.AddLines(text.M("event.starts", "Time", text.DateTime(e.Start), "In", text.RelativeTime(e.Start)))
	}
	if e.Weekly {
		r.AddLines(text.M("event.weekly"))
	}
	r.AddLines(holdLine(e)...)
	if e.Format.Traits().HasTeams {
		for team := range event.Team(2) {
			r.AddLines(text.M("event.team", "Team", text.Plain(e.Teams[team]), "N", len(e.Members(team)), "Most", event.MostInATeam,
				"Names", namesOf(s.Formatter, e, team, roomForNames/2)))
		}
	} else {
		r.AddLines(text.M("event.entrants", "N", len(e.Entrants), "Most", e.Capacity(), "Names", namesOf(s.Formatter, e, 0, roomForNames)))
	}
	if e.Ending == "" {
		r.AddNotes(text.M("event.how", "Grace", text.Exact(e.Grace)))
		r.AddButtons(signUpButtons(e)...)
	}
	return r
}

// namesOf lists as many of a team as there is room for. Without teams, everybody is in the first.
func namesOf(v view.Formatter, e *event.Event, team event.Team, room int) string {
	var names []string
	for _, i := range e.Members(team) {
		name := v.Printer.Print(v.ShortName(e.Entrants[i].Seat()))
		if room -= lengthOf(name) + len(", "); room < 0 {
			names = append(names, v.Printer.Print(text.M("event.more_entrants")))
			break
		}
		names = append(names, name)
	}
	return cmp.Or(strings.Join(names, ", "), "–")
}

func signUpButtons(e *event.Event) []view.Button {
	id := func(subject view.Subject) view.ButtonID {
		return view.ButtonID{Subject: subject, Game: storage.GameID(e.ID)}
	}
	buttons := []view.Button{view.NewButton(id(enterButton), "button.join")}
	if e.Format.Traits().HasTeams {
		buttons = nil
		for team, name := range e.Teams {
			button := view.Button{ID: id(teamButton), Label: text.Raw(name), Primary: true}
			button.ID.By = chess.Color(team)
			buttons = append(buttons, button)
		}
	}
	buttons = append(buttons, view.NewButton(id(withdrawButton), "button.leave").Secondary())
	if e.RulesUnasked && !e.Started {
		buttons = append(buttons, view.NewButton(id(ordinaryButton), "button.ordinary").Secondary())
	}
	return buttons
}

func reminderReply(s view.Scene, e *event.Event, page int) *view.Reply {
	r := s.Say(text.M("event.reminder", "Name", eventName(e), "In", text.RelativeTime(e.Start)))
	pingEntrants(s, r, view.OnPage(e.Entrants, page, event.PingsOnAPage))
	return r
}

// playOrdinary changes an event to standard chess, in the weeks to come too. Seeds then go by the ratings under those rules.
func playOrdinary(c *command.Call, e *event.Event) (*view.Reply, error) {
	if e.Started || e.Ending != "" || !e.RulesUnasked {
		return nil, command.ErrLapsed
	}
	e.Rules, e.RulesUnasked = chess.Standard, false
	if e.Weekly {
		e.Asked.Rules, e.Asked.RulesUnasked = e.Rules, false
	}
	for i, entrant := range e.Entrants {
		e.Entrants[i].Rating = view.Rounded(c.Tx.Ratings().StateOf(entrant.Member, e.Rules).Value)
	}
	saveEvent(c.Tx, *e)
	return c.Scene.Say(text.M("event.now_ordinary", "Name", eventName(e))), nil
}
