package tournament

import (
	"cmp"
	"strconv"
	"strings"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/lang/text"
)

// eventVerbs are the subcommands of "event". The first is the default.
func eventVerbs() []*command.Spec {
	type params = []command.Param
	id, member := command.Param{Name: "event", IsID: true}, command.Param{Name: "member", Kind: command.Person, Required: true}
	format := command.Param{Name: "format", Required: true, Choices: []string{"swiss", "roundrobin", "arena", "knockout", "teams"}}
	verbs := []*command.Spec{
		{Verb: "standings", Usage: "[id]", Run: withEvent(showEvent), ReadOnly: true, Params: params{id}},
		{Verb: "new", Usage: "FORMAT [options]", Run: newEvent, OwnWords: true, Params: params{format, {Name: "options"}}},
		{Verb: "join", Usage: "[team]", Run: withEvent(enter), IsEntry: true, Params: params{{Name: "team", TakesRest: true}}},
		{Verb: "leave", Run: withEvent(withdraw), IsEntry: true},
		{Verb: "bye", Run: withEvent(askForBye), IsEntry: true},
		{Verb: "add", Usage: "@member …", Run: withEvent(asOrganiser(addMembers)), OwnWords: true, IsEntry: true, Params: params{member}},
		{Verb: "start", Run: withEvent(asOrganiser(startEvent))},
		{Verb: "hold", Run: withEvent(asOrganiser(holdEvent))},
		{Verb: "resume", Run: withEvent(asOrganiser(resumeEvent))},
		{Verb: "page", Usage: "2", Run: withEvent(showPage), ReadOnly: true, Params: params{command.PageParam, id}},
		{Verb: "table", Usage: "[id]", Run: withEvent(showTable), ReadOnly: true, Params: params{id}},
		{Verb: "export", Usage: "[id]", Run: withEvent(exportEvent), ReadOnly: true, Params: params{id}},
		{Verb: "list", Usage: "[page]", Run: listEvents, ReadOnly: true, Params: params{command.PageParam}},
		{Verb: "season", Usage: "[page|new]", Run: showSeason, Params: params{command.PageParam, command.FlagParam("new")}},
		{Verb: "remove", Usage: "@member", Run: withEvent(asOrganiser(removeEntrant)), Params: params{member}},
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
		id, _ := strconv.ParseUint(strings.TrimPrefix(typed, "#"), 10, 63) // No event has the id zero.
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
	terms, err := readEventTerms(c.Words, c.Scene.Settings, c.Wall)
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

func startEvent(c *command.Call, e *event.Event) (*view.Reply, error) {
	home, _ := c.BotIn(e.Home)
	err := cmp.Or(start(c.Tx, e), checkThreads(view.Formatter{Access: home}))
	return startedReply(c.Scene.Formatter, e), err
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

// statusOfEvent shows the event that is being played from this channel, unless a game runs here.
func statusOfEvent(c *command.Call) (*view.Reply, error) {
	e, found := eventAt(c.Tx, c.Place.Channel)
	if !found || e.Home != c.Place.Channel || !e.Started || e.Ending != "" || c.Tx.Game(c.Place) != nil {
		return nil, command.ErrNotIntercepted
	}
	return showEvent(c, &e)
}

func holdEvent(c *command.Call, e *event.Event) (*view.Reply, error) {
	return c.Scene.Say(text.M("event.held", "Name", eventName(e))), changeEvent(c.Tx, e, func() error { return e.Hold(true) })
}

func resumeEvent(c *command.Call, e *event.Event) (*view.Reply, error) {
	return c.Scene.Say(text.M("event.resumed", "Name", eventName(e))), changeEvent(c.Tx, e, func() error { return e.Hold(false) })
}
