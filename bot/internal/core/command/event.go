package command

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

// eventVerbs are the rows of the table under "event". The first is the default.
func eventVerbs() []*spec {
	id := []Param{{Name: "event", isID: true}}
	verbs := []*spec{
		{verb: "standings", usage: "[id]", run: withEvent(showEvent), reads: true, params: id},
		{verb: "new", usage: "swiss|roundrobin|arena [options]", run: newEvent, ownWords: true, params: []Param{
			{Name: "format", Required: true, Choices: []string{"swiss", "roundrobin", "arena"}}, {Name: "options"},
		}},
		{verb: "join", run: withEvent(enter)},
		{verb: "leave", run: withEvent(withdraw)},
		{verb: "start", run: withEvent(asOrganiser(startEvent))},
		{verb: "page", usage: "2", run: withEvent(showPage), reads: true, params: []Param{{Name: "page", Kind: Number}, id[0]}},
		{verb: "table", usage: "[id]", run: withEvent(crossTable), reads: true, params: id},
		{verb: "export", usage: "[id]", run: withEvent(exportEvent), reads: true, params: id},
		{verb: "list", usage: "[page]", run: listEvents, reads: true, params: []Param{{Name: "page", Kind: Number}}},
		{verb: "remove", usage: "@member", run: withEvent(asOrganiser(removeEntrant)), params: []Param{{Name: "member", Kind: Person, Required: true}}},
		{verb: "stop", run: withEvent(asOrganiser(stopEvent))},
	}
	for _, v := range verbs {
		v.name = "event"
	}
	return verbs
}

type eventHandler func(*call, *event.Event) (*view.Reply, error)

// withEvent finds the event whose id is the argument, else the latest of this channel or its parent.
func withEvent(handle eventHandler) func(*call) (*view.Reply, error) {
	return func(c *call) (*view.Reply, error) {
		typed := arg[string](c, "event")
		if typed == "" {
			e, found := c.tx.EventAt(cmp.Or(c.Access.Parent, c.Place.Channel))
			if !found {
				return nil, text.Refuse("event.none")
			}
			return handle(c, &e)
		}
		id, _ := strconv.ParseUint(strings.TrimPrefix(typed, "#"), 10, 63) // no event has the id zero
		e, found := c.tx.Event(event.ID(id))
		if !found || !c.canView(club.Venue{Channel: e.Home}) {
			return nil, text.Refuse("event.unknown", "Word", text.Quote(typed))
		}
		return handle(c, &e)
	}
}

var errNotOrganiser = text.Refuse("event.organisers_only")

func asOrganiser(handle eventHandler) eventHandler {
	return func(c *call, e *event.Event) (*view.Reply, error) {
		if !c.Member.Admin {
			return nil, errNotOrganiser
		}
		return handle(c, e)
	}
}

func newEvent(c *call) (*view.Reply, error) {
	if c.Slash != "" {
		c.words = strings.Fields(arg[string](c, "format") + " " + arg[string](c, "options"))
	}
	switch {
	case !c.Access.HoldsThreads:
		return nil, text.Refuse("event.needs_text_channel")
	case !c.Member.Admin:
		return nil, errNotOrganiser
	}
	terms, err := readEventTerms(c.words, c.scene.Settings.Defaults, c.Wall)
	if err == nil {
		err = c.scene.CheckThreads()
	}
	if err != nil {
		return nil, err
	}
	return nil, c.tx.OpenEvent(c.Member.ID, terms)
}

func showEvent(c *call, e *event.Event) (*view.Reply, error) {
	return c.scene.Event(c.tx.StateOf(*e), c.Member.ID), nil
}

func enter(c *call, e *event.Event) (*view.Reply, error) {
	err := c.tx.Enter(e, c.Member.Player)
	return c.scene.Entered(e), err
}

func withdraw(c *call, e *event.Event) (*view.Reply, error) {
	var organiser storage.UserID
	if c.Member.Admin {
		organiser = c.Member.ID
	}
	return c.scene.Private(text.M("event.left")), c.tx.ChangeEvent(e, func() error { return e.Leave(c.Member.ID, organiser) })
}

// pressForEvent is for the buttons of a sign-up.
func pressForEvent(c *call, t view.ButtonID) (*view.Reply, error) {
	e, found := c.tx.Event(event.ID(t.Game))
	switch {
	case !found || e.Home != cmp.Or(c.Access.Parent, c.Place.Channel):
		return nil, text.Refuse("event.at_home")
	case t.Subject == view.Withdraw:
		return withdraw(c, &e)
	}
	return enter(c, &e)
}

func startEvent(c *call, e *event.Event) (*view.Reply, error) {
	home, _ := c.BotIn(e.Home)
	err := cmp.Or(c.tx.StartEvent(e), view.Formatter{Access: home}.CheckThreads())
	return c.scene.Started(e), err
}

func removeEntrant(c *call, e *event.Event) (*view.Reply, error) {
	member := arg[storage.UserID](c, "member")
	if member == 0 {
		return nil, errNoMember(c)
	}
	err := c.tx.ChangeEvent(e, func() error { return e.Remove(member, c.Member.ID) })
	if errors.Is(err, event.ErrNotEntered) {
		err = text.Refuse("event.no_such_entrant")
	}
	return c.scene.Say(text.M("event.removed", "Player", c.scene.Mention(member))), err
}

func stopEvent(c *call, e *event.Event) (*view.Reply, error) {
	return c.scene.Private(text.M("event.stopping")), c.tx.StopEvent(*e, c.Member.ID)
}

func crossTable(c *call, e *event.Event) (*view.Reply, error) {
	if !e.Started {
		return nil, text.Refuse("event.not_started")
	}
	return c.scene.CrossTable(c.tx.StateOf(*e)), nil
}

func exportEvent(c *call, e *event.Event) (*view.Reply, error) {
	switch {
	case !e.Started:
		return nil, text.Refuse("event.not_started")
	case c.Access.CannotAttach:
		return nil, text.Refuse("fault.cannot_attach")
	}
	return c.scene.Export(c.tx.StateOf(*e)), nil
}

func listEvents(c *call) (*view.Reply, error) {
	visible := where(c.tx.Events(), func(e event.Event) bool { return c.mayList(club.Venue{Channel: e.Home}) })
	page, err := view.PageOf(visible, argOr(c, "page", 1))
	return c.scene.Events(page), err
}

func showPage(c *call, e *event.Event) (*view.Reply, error) {
	return c.scene.StandingsPage(c.tx.StateOf(*e), argOr(c, "page", 1))
}

// IsEntry reports whether a request enters an event, or leaves one.
func IsEntry(req Request) bool {
	t, _ := view.ParseButtonID(req.Button)
	cmd := read(req).cmd
	return t.Subject == view.Enter || t.Subject == view.Withdraw || cmd.name == "event" && (cmd.verb == "join" || cmd.verb == "leave")
}
