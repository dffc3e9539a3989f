package discordtest

import (
	"fmt"
	"maps"
	"regexp"
	"strconv"
	"strings"
)

var typedMention, typedChannel = regexp.MustCompile(`@[a-z]+\d*`), regexp.MustCompile(`#[a-z]+\d*`)

// A Trait makes a message other than an ordinary one.
type Trait map[string]any

// The traits.
var (
	Edited       = Trait{"edited_timestamp": "2000-01-01T00:00:00Z"}
	ThreadNotice = Trait{"type": 18}
)

// ReplyTo makes a message a reply to one of the bot's.
func (s *Server) ReplyTo(p Post) Trait {
	defer s.lock()()
	var files []object
	for _, name := range p.Files {
		files = append(files, object{"filename": name})
	}
	return Trait{"type": 19, "referenced_message": object{
		"id": p.ID, "author": s.wireUser(Bot), "content": p.Text, "attachments": files, "components": []object{{"components": p.Buttons}},
	}}
}

// Say posts a message, in which "@bob" is a mention and "#chess" a link. It returns a function that
// delivers it again.
func (s *Server) Say(member, channel, text string, traits ...Trait) (again func()) {
	defer s.lock()()
	c, mentions := s.channel(channel), []object{}
	content := typedMention.ReplaceAllStringFunc(text, func(m string) string {
		if m == "@everyone" || m == "@nobody" {
			return m
		}
		mentioned := s.wireUser(m[1:])
		mentioned["member"] = s.wireMember(c, m[1:])
		mentions = append(mentions, mentioned)
		return "<@" + s.id(m[1:]) + ">"
	})
	content = typedChannel.ReplaceAllStringFunc(content, func(link string) string { return "<#" + s.id(link[1:]) + ">" })
	m := s.inGuild(c, object{
		"id": s.nextID(), "channel_id": c.id, "author": s.wireUser(member), "member": s.wireMember(c, member),
		"content": content, "mentions": mentions,
		// A kind of component that discordgo cannot decode.
		"referenced_message": object{"components": []object{{"type": 17}}},
	})
	for _, trait := range traits {
		maps.Copy(m, trait)
	}
	c.history, c.newest = append(c.history, m), m["id"]
	return s.deliver("MESSAGE_CREATE", m)
}

func (s *Server) deliver(event string, data object) (again func()) {
	s.dispatch(event, data)
	return func() {
		defer s.lock()()
		s.dispatch(event, data)
	}
}

func (s *Server) permissions(c *channel, member string) string {
	bits := uint64(everyone)
	switch member {
	case Owner:
		return strconv.FormatUint(1<<53-1, 10)
	case Moderator:
		bits |= manageMessages
	}
	return strconv.FormatUint(bits&^c.denied[s.id(member)], 10)
}

func (s *Server) wireMember(c *channel, name string) object {
	m := object{"user": s.wireUser(name), "permissions": s.permissions(c, name)}
	if name == Moderator {
		m["roles"] = []string{s.id("moderators")}
	}
	return m
}

type interaction struct {
	channel *channel
	// response is its id, once there is one.
	response string
	private  bool
	pressed  Post // This is the message whose button or menu was used.
}

// Kinds of interaction.
const (
	SlashCommand = 2
	ButtonPress  = 3
	Autocomplete = 4
)

// Interact has a member use a slash command, with options such as "solo=true"
// and "opponent=@bob", or use the button or menu with that id, choosing its options.
func (s *Server) Interact(kind int, member, channel, name string, options ...string) (again func()) {
	defer s.lock()()
	users, members := object{}, object{}
	var values []object
	for _, option := range options {
		key, text, _ := strings.Cut(option, "=")
		var value any = text
		if n, err := strconv.Atoi(text); err == nil {
			value = n
		} else if text == "true" || text == "false" {
			value = text == "true"
		} else if who, ok := strings.CutPrefix(text, "@"); ok {
			value, users[s.id(who)], members[s.id(who)] = s.id(who), s.wireUser(who), object{}
		}
		values = append(values, object{"name": key, "value": value})
	}
	command, verb, nested := strings.Cut(name, " ")
	if nested && kind == SlashCommand {
		values = []object{{"type": 1, "name": verb, "options": values}}
	}
	return s.interact(kind, member, channel, object{
		"name": command, "custom_id": name, "values": options, "options": values, "resolved": object{"users": users, "members": members},
	})
}

func (s *Server) interact(kind int, member, channel string, data object) (again func()) {
	c, id := s.channel(channel), s.nextID()
	s.pending["secret"+id] = &interaction{channel: c, pressed: s.withComponent[fmt.Sprint(data["custom_id"])]}
	return s.deliver("INTERACTION_CREATE", s.inGuild(c, object{
		"id": id, "token": "secret" + id, "type": kind, "application_id": s.id(Bot), "channel_id": c.id,
		"member": s.wireMember(c, member), "user": s.wireUser(member), "app_permissions": s.permissions(c, Bot), "data": data,
	}))
}
