package discord

import (
	"encoding/json"
	"log/slog"
	"runtime/debug"
)

// A Handler gets a shard's events one at a time, in order. It must not block.
type Handler interface {
	Ready(shard int, guilds []ID, application ID)
	Resumed(shard int)
	Disconnected(shard int) // may come twice for one cause
	GuildAvailable(guild ID)
	GuildUnavailable(guild ID, removed bool)
	ChannelDeleted(guild, channel ID)
	Message(*Message)
	Interaction(*Interaction)
}

// Events decodes gateway events, keeps the cache up to date and calls the handler.
type Events struct {
	Cache   *Cache
	Handler Handler
	Log     *slog.Logger
}

// Dispatch takes one event. One that is broken, or panics, costs only itself.
func (e *Events) Dispatch(shard int, name string, data []byte) {
	defer func() {
		if cause := recover(); cause != nil {
			e.Log.Error("an event caused a panic", "event", name, "panic", cause, "stack", string(debug.Stack()))
		}
	}()
	if err := e.route(shard, name, data); err != nil {
		e.Log.Warn("ignored an event that cannot be decoded", "event", name, "error", err)
	}
}

func decoded[T any](data []byte, use func(T)) error {
	var event T
	if err := json.Unmarshal(data, &event); err != nil {
		return err
	}
	use(event)
	return nil
}

func (e *Events) route(shard int, name string, data []byte) error {
	switch name {
	case "MESSAGE_CREATE", "message_create": // see disguiseMessages
		return decoded(data, func(m Message) { e.Handler.Message(&m) })
	case "INTERACTION_CREATE":
		return decoded(data, func(i Interaction) {
			if i.Guild == 0 {
				i.Member.User = i.User
			}
			e.Handler.Interaction(&i)
		})
	case "READY":
		return decoded(data, func(r ready) {
			guilds := make([]ID, len(r.Guilds))
			for i, g := range r.Guilds {
				guilds[i] = g.ID
			}
			e.Cache.begin(r)
			e.Handler.Ready(shard, guilds, r.Application.ID)
		})
	case "RESUMED":
		e.Handler.Resumed(shard)
		return nil
	case "GUILD_CREATE":
		return decoded(data, func(g guildEvent) {
			if !g.Unavailable {
				e.Cache.putGuild(g)
				e.Handler.GuildAvailable(g.ID)
			}
		})
	case "GUILD_DELETE":
		return decoded(data, func(g guildStub) {
			if !g.Unavailable {
				e.Cache.dropGuild(g.ID)
			}
			e.Handler.GuildUnavailable(g.ID, !g.Unavailable)
		})
	case "CHANNEL_DELETE", "THREAD_DELETE":
		return decoded(data, func(c Channel) {
			e.Cache.dropChannel(c)
			e.Handler.ChannelDeleted(c.Guild, c.ID)
		})
	}
	return e.Cache.update(name, data)
}

// update applies the events that concern only the cache.
func (c *Cache) update(name string, data []byte) error {
	type inGuild struct {
		Member
		Guild   ID        `json:"guild_id"`
		Role    role      `json:"role"`
		RoleID  ID        `json:"role_id"`
		Threads []Channel `json:"threads"`
	}
	edit := func(change func(*guild, inGuild)) error {
		return decoded(data, func(e inGuild) { c.change(e.Guild, func(g *guild) { change(g, e) }) })
	}
	switch name {
	case "GUILD_UPDATE":
		return decoded(data, func(e guildEvent) { c.change(e.ID, func(g *guild) { g.owner = e.Owner }) })
	case "CHANNEL_CREATE", "CHANNEL_UPDATE", "THREAD_CREATE", "THREAD_UPDATE":
		return decoded(data, func(channel Channel) {
			if channel.Thread.Archived {
				c.dropChannel(channel)
			} else {
				c.Add(channel)
			}
		})
	case "THREAD_LIST_SYNC":
		return edit(func(g *guild, e inGuild) {
			for _, thread := range e.Threads {
				g.channels[thread.ID] = thread
			}
		})
	case "GUILD_ROLE_CREATE", "GUILD_ROLE_UPDATE":
		return edit(func(g *guild, e inGuild) { g.putRole(e.Role, c.self.ID) })
	case "GUILD_ROLE_DELETE":
		return edit(func(g *guild, e inGuild) { delete(g.roles, e.RoleID) })
	case "GUILD_MEMBER_UPDATE":
		return edit(func(g *guild, e inGuild) {
			if e.User.ID == c.self.ID {
				g.self = e.Member
			}
		})
	}
	return nil
}
