package discord

import (
	"encoding/json"
	"testing"
)

func TestCovers(t *testing.T) {
	const server, regulars, muted, carol, bot = 10, 11, 12, 20, 21
	allow := func(id ID) overwrite { return overwrite{ID: id, Allow: View} }
	deny := func(id ID) overwrite { return overwrite{ID: id, Deny: View} }
	for name, c := range map[string]struct {
		source, readers []overwrite
		want            bool
	}{
		"both open":                    {want: true},
		"the readers are fewer":        {readers: []overwrite{deny(server), allow(regulars)}, want: true},
		"the source is hidden":         {source: []overwrite{deny(server), allow(regulars)}},
		"both need the same role":      {[]overwrite{deny(server), allow(regulars)}, []overwrite{deny(server), allow(regulars)}, true},
		"one member is kept out":       {source: []overwrite{deny(carol)}},
		"one member is let in to read": {[]overwrite{deny(server)}, []overwrite{deny(server), allow(carol)}, false},
		"only the bot is let in":       {[]overwrite{deny(server)}, []overwrite{deny(server), allow(bot)}, true},
		"a role is kept out of both":   {[]overwrite{deny(muted)}, []overwrite{deny(muted)}, true},
		"two roles together read more": {[]overwrite{deny(muted)}, []overwrite{deny(muted), allow(regulars)}, false},
	} {
		cache := &Cache{self: User{ID: bot}}
		cache.describe(guildEvent{
			guildStub: guildStub{ID: server},
			Roles:     []role{{ID: server, Permissions: View}, {ID: regulars}, {ID: muted}},
			Channels:  []Channel{{ID: 100, Overwrites: c.source}, {ID: 101, Overwrites: c.readers}},
		})
		if got := cache.Covers(server, 100, 101); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
		if cache.Covers(server, 102, 101) {
			t.Errorf("%s: a channel that is not known covers one", name)
		}
	}
}

func (c *Cache) describe(e guildEvent) {
	description, _ := json.Marshal(e)
	c.putGuild(e.ID, description)
}
