package tournament

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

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

func enter(c *command.Call, e *event.Event) (*view.Reply, error) {
	team, typed := e.TeamFor(c.Member.ID), command.Arg[string](c, "team")
	switch named, found := e.TeamNamed(typed); {
	case c.Button.Subject == teamButton:
		team = event.Team(c.Button.By)
	case found:
		team = named
	case typed != "" && e.Format.Traits().HasTeams:
		return nil, text.Refuse("event.no_such_team", "Word", text.Quote(typed), "Teams", teamsOf(e))
	case typed != "":
		return nil, c.Spec.UnknownArgument(typed)
	}
	if err := addEntrant(c.Tx, e, c.Member.Player, team); err != nil {
		return nil, err
	}
	switch traits := e.Format.Traits(); {
	case traits.HasTeams:
		return c.Scene.Private(text.M("event.entered_team", "Name", eventName(e), "Team", text.Plain(e.Teams[team]))), nil
	case e.Started && !traits.Timed:
		return c.Scene.Private(text.M("event.entered_late", "Name", eventName(e))), nil
	}
	return c.Scene.Private(text.M("event.entered", "Name", eventName(e))), nil
}

func withdraw(c *command.Call, e *event.Event) (*view.Reply, error) {
	var organiser storage.UserID
	if c.Member.Admin {
		organiser = c.Member.ID
	}
	return c.Scene.Private(text.M("event.left")), changeEvent(c.Tx, e, func() error { return e.Leave(c.Member.ID, organiser) })
}

func askForBye(c *command.Call, e *event.Event) (*view.Reply, error) {
	at, err := e.ToggleBye(c.Member.ID)
	if err != nil {
		return nil, err
	}
	saveEvent(c.Tx, *e)
	if !e.Entrants[at].WantsBye {
		return c.Scene.Private(text.M("event.bye_taken_back", "Round", e.Round+1)), nil
	}
	return c.Scene.Private(text.M("event.bye_granted", "Round", e.Round+1, "Points", halves(stateOf(c.Tx, *e).ByeWorth(at).Points()))), nil
}

// addMembers enters all who are mentioned, or nobody. Each is pinged only the first time in an event, so
// that adding cannot be used to pester one who has left.
func addMembers(c *command.Call, e *event.Event) (*view.Reply, error) {
	members, err := mentionedMembers(c)
	if err != nil {
		return nil, err
	}
	r := c.Scene.Say(text.M("event.added", "Name", eventName(e)))
	for _, member := range members {
		isNew := !slices.Contains(e.Added, member)
		if isNew {
			e.Added = append(e.Added, member)
		}
		switch err := addMember(c, e, member); {
		case errors.Is(err, event.ErrAlreadyEntered):
		case err != nil:
			why, _ := c.Scene.Explain(err, c.Member.ID)
			return nil, text.Refuse("event.cannot_add", "Who", c.Scene.Mention(member), "Why", why)
		case isNew:
			c.Scene.Ping(r, storage.Seat{Member: member})
		}
		r.ExtendLine(" ", c.Scene.Mention(member))
	}
	r.AddNotes(text.M("event.may_leave"))
	return r, nil
}

// addMember enters one member. Its refusals are worded for the organiser.
func addMember(c *command.Call, e *event.Event, member storage.UserID) error {
	switch user, known := c.Mentioned[member]; {
	case !known || user.Bot:
		return text.Refuse("event.no_member")
	case c.Tx.CheckMember(member) != nil:
		return text.Refuse("event.is_barred")
	case slices.Contains(e.Removed, member):
		return text.Refuse("event.is_removed")
	default:
		return addEntrant(c.Tx, e, user.Player, e.TeamFor(member))
	}
}

// mentionedMembers returns each once, and no more than one message can ping.
func mentionedMembers(c *command.Call) (members []storage.UserID, err error) {
	if c.Slash != "" {
		return []storage.UserID{command.Arg[storage.UserID](c, "member")}, nil
	}
	for _, word := range c.Words {
		member, isMention := command.ParseMention(word)
		switch {
		case word == "," || strings.EqualFold(word, "and") || slices.Contains(members, member):
		case !isMention:
			return nil, command.RefuseWithoutMember(c)
		default:
			members = append(members, member)
		}
	}
	switch {
	case len(members) == 0:
		return nil, command.RefuseWithoutMember(c)
	case len(members) > event.PingsOnAPage:
		return nil, text.Refuse("event.too_many_added", "Most", event.PingsOnAPage)
	}
	return members, nil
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
