package tournament

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

// eventVerbs are the rows of the table under "event". The first is the default.
func eventVerbs() []*command.Spec {
	id := []command.Param{{Name: "event", IsID: true}}
	verbs := []*command.Spec{
		{Verb: "standings", Usage: "[id]", Run: withEvent(showEvent), ReadOnly: true, Params: id},
		{Verb: "new", Usage: "swiss|roundrobin|arena [options]", Run: newEvent, OwnWords: true, Params: []command.Param{
			{Name: "format", Required: true, Choices: []string{"swiss", "roundrobin", "arena"}}, {Name: "options"},
		}},
		{Verb: "join", Run: withEvent(enter), IsEntry: true},
		{Verb: "leave", Run: withEvent(withdraw), IsEntry: true},
		{Verb: "start", Run: withEvent(asOrganiser(startEvent))},
		{Verb: "page", Usage: "2", Run: withEvent(showPage), ReadOnly: true, Params: []command.Param{{Name: "page", Kind: command.Number}, id[0]}},
		{Verb: "table", Usage: "[id]", Run: withEvent(showTable), ReadOnly: true, Params: id},
		{Verb: "export", Usage: "[id]", Run: withEvent(exportEvent), ReadOnly: true, Params: id},
		{Verb: "list", Usage: "[page]", Run: listEvents, ReadOnly: true, Params: []command.Param{{Name: "page", Kind: command.Number}}},
		{Verb: "remove", Usage: "@member", Run: withEvent(asOrganiser(removeEntrant)), Params: []command.Param{{Name: "member", Kind: command.Person, Required: true}}},
		{Verb: "stop", Run: withEvent(asOrganiser(stopEvent))},
	}
	for _, v := range verbs {
		v.Name = "event"
	}
	return verbs
}

type eventHandler func(*command.Call, *event.Event) (*view.Reply, error)

// withEvent finds the event whose id is the argument, else the latest of this channel or its parent.
func withEvent(handle eventHandler) func(*command.Call) (*view.Reply, error) {
	return func(c *command.Call) (*view.Reply, error) {
		typed := command.Arg[string](c, "event")
		if typed == "" {
			e, found := eventAt(c.Tx, cmp.Or(c.Access.Parent, c.Place.Channel))
			if !found {
				return nil, text.Refuse("event.none")
			}
			return handle(c, &e)
		}
		id, _ := strconv.ParseUint(strings.TrimPrefix(typed, "#"), 10, 63) // no event has the id zero
		e, found := getEvent(c.Tx, event.ID(id))
		if !found || !c.CanView(club.Venue{Channel: e.Home}) {
			return nil, text.Refuse("event.unknown", "Word", text.Quote(typed))
		}
		return handle(c, &e)
	}
}

var errNotOrganiser = text.Refuse("event.organisers_only")

func asOrganiser(handle eventHandler) eventHandler {
	return func(c *command.Call, e *event.Event) (*view.Reply, error) {
		if !c.Member.Admin {
			return nil, errNotOrganiser
		}
		return handle(c, e)
	}
}

func newEvent(c *command.Call) (*view.Reply, error) {
	if c.Slash != "" {
		c.Words = strings.Fields(command.Arg[string](c, "format") + " " + command.Arg[string](c, "options"))
	}
	switch {
	case !c.Access.HoldsThreads:
		return nil, text.Refuse("event.needs_text_channel")
	case !c.Member.Admin:
		return nil, errNotOrganiser
	}
	terms, err := readEventTerms(c.Words, c.Scene.Settings.Defaults, c.Wall)
	if err == nil {
		err = checkThreads(c.Scene.Formatter)
	}
	if err != nil {
		return nil, err
	}
	return nil, openEvent(c.Tx, c.Member.ID, terms)
}

func showEvent(c *command.Call, e *event.Event) (*view.Reply, error) {
	return eventReply(c.Scene, stateOf(c.Tx, *e), c.Member.ID), nil
}

func enter(c *command.Call, e *event.Event) (*view.Reply, error) {
	err := addEntrant(c.Tx, e, c.Member.Player)
	return enteredReply(c.Scene.Formatter, e), err
}

func withdraw(c *command.Call, e *event.Event) (*view.Reply, error) {
	var organiser storage.UserID
	if c.Member.Admin {
		organiser = c.Member.ID
	}
	return c.Scene.Private(text.M("event.left")), changeEvent(c.Tx, e, func() error { return e.Leave(c.Member.ID, organiser) })
}

func startEvent(c *command.Call, e *event.Event) (*view.Reply, error) {
	home, _ := c.BotIn(e.Home)
	err := cmp.Or(start(c.Tx, e), checkThreads(view.Formatter{Access: home}))
	return startedReply(c.Scene.Formatter, e), err
}

func removeEntrant(c *command.Call, e *event.Event) (*view.Reply, error) {
	member := command.Arg[storage.UserID](c, "member")
	if member == 0 {
		return nil, command.RefuseWithoutMember(c)
	}
	err := changeEvent(c.Tx, e, func() error { return e.Remove(member, c.Member.ID) })
	if errors.Is(err, event.ErrNotEntered) {
		err = text.Refuse("event.no_such_entrant")
	}
	return c.Scene.Say(text.M("event.removed", "Player", c.Scene.Mention(member))), err
}

func stopEvent(c *command.Call, e *event.Event) (*view.Reply, error) {
	return c.Scene.Private(text.M("event.stopping")), stop(c.Tx, *e, c.Member.ID)
}

func showTable(c *command.Call, e *event.Event) (*view.Reply, error) {
	if !e.Started {
		return nil, text.Refuse("event.not_started")
	}
	return tableReply(c.Scene.Formatter, stateOf(c.Tx, *e)), nil
}

func exportEvent(c *command.Call, e *event.Event) (*view.Reply, error) {
	switch {
	case !e.Started:
		return nil, text.Refuse("event.not_started")
	case c.Access.CannotAttach:
		return nil, text.Refuse("fault.cannot_attach")
	}
	return exportReply(c.Scene, stateOf(c.Tx, *e)), nil
}

func listEvents(c *command.Call) (*view.Reply, error) {
	visible := command.Where(allEvents(c.Tx), func(e event.Event) bool { return c.MayList(club.Venue{Channel: e.Home}) })
	page, err := view.PageOf(visible, command.ArgOr(c, "page", 1))
	return listReply(c.Scene, page), err
}

func showPage(c *command.Call, e *event.Event) (*view.Reply, error) {
	return standingsPage(c.Scene, stateOf(c.Tx, *e), command.ArgOr(c, "page", 1))
}

// signUpButton returns a button that acts on the event whose sign-up it is under.
func signUpButton(handle eventHandler) *command.Spec {
	button := command.Button(func(c *command.Call) (*view.Reply, error) {
		e, found := getEvent(c.Tx, event.ID(c.Button.Game))
		if !found || e.Home != cmp.Or(c.Access.Parent, c.Place.Channel) {
			return nil, text.Refuse("event.at_home")
		}
		return handle(c, &e)
	})
	button.IsEntry = true
	return button
}

// statusOfEvent shows the event that is being played from this channel, unless a game runs here.
func statusOfEvent(c *command.Call) (*view.Reply, error) {
	e, found := eventAt(c.Tx, c.Place.Channel)
	if !found || e.Home != c.Place.Channel || !e.Started || e.Ending != "" || c.Tx.Game(c.Place) != nil {
		return nil, command.ErrNotIntercepted
	}
	return showEvent(c, &e)
}
