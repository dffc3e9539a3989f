package discord

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"
)

// A Cache holds what permissions depend on. discordgo's State would keep whole
// guilds, and never let go of them. The zero Cache is ready for use.
type Cache struct {
	mu     sync.RWMutex
	self   User
	guilds map[ID]*guild
	// listed has the guilds that READY has named, which may be still to come.
	listed map[ID]bool
}

type guild struct {
	id, owner ID
	roles     map[ID]Permissions
	channels  map[ID]Channel
	self      Member
	// selfRole is the role that Discord manages for the bot.
	selfRole ID

	// A session begins with the description of every guild. Each is decoded only when it is first needed.
	describe func()
}

type role struct {
	ID          ID          `json:"id"`
	Permissions Permissions `json:"permissions,string"`
	Tags        struct {
		Bot ID `json:"bot_id"`
	} `json:"tags"`
}

type guildEvent struct {
	guildStub
	Owner    ID        `json:"owner_id"`
	Roles    []role    `json:"roles"`
	Channels []Channel `json:"channels"`
	Threads  []Channel `json:"threads"`
	Members  []Member  `json:"members"`
}

// Self returns the bot's own user.
func (c *Cache) Self() User {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.self
}

// Joined reports whether the bot is in a guild.
func (c *Cache) Joined(guildID ID) bool {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.guilds[guildID] != nil || c.listed[guildID]
}

// WithOwnMention rewrites the other ways to mention the bot as "<@id>". Its role
// is among them, since the picker offers that under the same name.
func (c *Cache) WithOwnMention(guildID ID, content string) string {
	if !strings.Contains(content, "<@") {
		return content
	}
	c.mu.RLock()
	defer c.mu.RUnlock()
	id := c.self.ID.String()
	if g := c.guild(guildID); g != nil && g.selfRole != 0 {
		content = strings.ReplaceAll(content, "<@&"+g.selfRole.String()+">", "<@"+id+">")
	}
	return strings.ReplaceAll(content, "<@!"+id+">", "<@"+id+">")
}

// Channel returns a guild's channel or active thread.
func (c *Cache) Channel(guildID, id ID) (channel Channel, ok bool) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	if g := c.guild(guildID); g != nil {
		channel, ok = g.channels[id]
	}
	return channel, ok
}

// Permissions returns a member's in a channel. In a guild that is not known, they have none.
func (c *Cache) Permissions(guildID, channel, user ID, m Member) Permissions {
	c.mu.RLock()
	defer c.mu.RUnlock()
	if g := c.guild(guildID); g != nil {
		return g.permissions(channel, user, m)
	}
	return 0
}

// OwnPermissions returns the bot's. In a DM, or a guild that is not known, it may try anything.
func (c *Cache) OwnPermissions(guildID, channel ID) Permissions {
	c.mu.RLock()
	defer c.mu.RUnlock()
	if g := c.guild(guildID); g != nil {
		return g.permissions(channel, c.self.ID, g.self)
	}
	return Everything
}

// CanView reports whether a member can see a channel, or its private threads. Who was added to
// those is not known, so only their managers count. Nor is it known who could see a deleted channel.
func (c *Cache) CanView(guildID, channel ID, privateThreads bool, user ID, m Member) bool {
	needed := View
	known, exists := c.Channel(guildID, channel)
	if privateThreads || known.Private() {
		needed |= ManageThreads
	}
	if !exists {
		needed |= Administrator
	}
	return c.Permissions(guildID, channel, user, m).Has(needed)
}

// Everyones returns the permissions of a member who has no role in a channel.
func (c *Cache) Everyones(guildID, channel ID) Permissions {
	return c.Permissions(guildID, channel, nobodyInParticular, Member{})
}

// Add records a channel that no event has told of, such as an archived thread.
func (c *Cache) Add(channel Channel) {
	c.change(channel.Guild, func(g *guild) { g.channels[channel.ID] = channel })
}

func (c *Cache) change(guildID ID, edit func(*guild)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if g := c.guild(guildID); g != nil {
		edit(g)
	}
}

func (c *Cache) begin(r ready) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.self = r.User
	if c.listed == nil {
		c.listed = map[ID]bool{}
	}
	for _, g := range r.Guilds {
		c.listed[g.ID] = true
	}
}

func (g *guild) putRole(r role, self ID) {
	g.roles[r.ID] = r.Permissions
	if r.Tags.Bot != self || g.selfRole == r.ID {
		return
	}
	// Discord gives the bot this role as it makes it, and may not say so.
	g.selfRole = r.ID
	g.self.Roles = append(g.self.Roles, r.ID)
}

func (c *Cache) putGuild(id ID, description []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	g, self := &guild{id: id, roles: map[ID]Permissions{}, channels: map[ID]Channel{}}, c.self.ID
	g.describe = sync.OnceFunc(func() {
		var e guildEvent
		_ = json.Unmarshal(description, &e) // What cannot be decoded is left out, and grants nothing.
		g.owner = e.Owner
		for _, r := range e.Roles {
			g.putRole(r, self)
		}
		for _, channel := range append(e.Channels, e.Threads...) {
			g.channels[channel.ID] = channel
		}
		if at := slices.IndexFunc(e.Members, func(m Member) bool { return m.User.ID == self }); at >= 0 {
			g.self = e.Members[at]
		}
	})
	if c.guilds == nil {
		c.guilds = map[ID]*guild{}
	}
	c.guilds[id] = g
}

func (c *Cache) dropGuild(id ID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.guilds, id)
	delete(c.listed, id)
}

// dropChannel drops a channel's threads too, which get no event of their own.
func (c *Cache) dropChannel(gone Channel) {
	c.change(gone.Guild, func(g *guild) {
		delete(g.channels, gone.ID)
		for id, channel := range g.channels {
			if channel.Parent() == gone.ID {
				delete(g.channels, id)
			}
		}
	})
}

// nobodyInParticular is the id of a member who owns nothing and has no overwrite.
const nobodyInParticular ID = 1

// guild returns a guild, or nil. The caller must hold the lock, for reading at least.
func (c *Cache) guild(id ID) *guild {
	g := c.guilds[id]
	if g != nil {
		g.describe()
	}
	return g
}
