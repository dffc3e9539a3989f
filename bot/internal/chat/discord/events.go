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
	// Disconnected may come twice for one cause.
	Disconnected(shard int)
	GuildAvailable(guild ID)
	GuildUnavailable(guild ID, removed bool)
	ChannelDeleted(guild, channel ID)
	// PermissionsChanged may concern one channel with its threads, or for channel zero the whole guild.
	PermissionsChanged(guild, channel ID)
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
	case "MESSAGE_CREATE":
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
		return decoded(data, func(g guildStub) {
			if !g.Unavailable {
				e.Cache.putGuild(g.ID, data)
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
	return e.update(name, data)
}

// update applies the events that concern only the cache.
func (e *Events) update(name string, data []byte) error {
	type inGuild struct {
		Member
		Guild   ID        `json:"guild_id"`
		Role    role      `json:"role"`
		RoleID  ID        `json:"role_id"`
		Threads []Channel `json:"threads"`
	}
	c := e.Cache
	edit := func(change func(*guild, inGuild)) error {
		return decoded(data, func(event inGuild) {
			c.change(event.Guild, func(g *guild) { change(g, event) })
			e.Handler.PermissionsChanged(event.Guild, 0)
		})
	}
	switch name {
	case "GUILD_UPDATE":
		return decoded(data, func(event guildEvent) { c.change(event.ID, func(g *guild) { g.owner = event.Owner }) })
	case "CHANNEL_CREATE", "THREAD_CREATE":
		return decoded(data, c.Add)
	case "CHANNEL_UPDATE", "THREAD_UPDATE":
		return decoded(data, func(channel Channel) {
			// Archived threads would pile up. A locked one is kept, since nothing else tells that it is shut.
			if channel.Thread.Archived && !channel.Thread.Locked {
				c.dropChannel(channel)
			} else {
				c.Add(channel)
			}
			e.Handler.PermissionsChanged(channel.Guild, channel.ID)
		})
	case "THREAD_LIST_SYNC":
		return edit(func(g *guild, event inGuild) {
			for _, thread := range event.Threads {
				g.channels[thread.ID] = thread
			}
		})
	case "GUILD_ROLE_CREATE", "GUILD_ROLE_UPDATE":
		return edit(func(g *guild, event inGuild) { g.putRole(event.Role, c.self.ID) })
	case "GUILD_ROLE_DELETE":
		return edit(func(g *guild, event inGuild) { delete(g.roles, event.RoleID) })
	case "GUILD_MEMBER_UPDATE":
		return edit(func(g *guild, event inGuild) {
			if event.User.ID == c.self.ID {
				g.self = event.Member
			}
		})
	}
	return nil
}
