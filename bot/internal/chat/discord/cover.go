package discord

import "slices"

// Covers reports whether everybody who can view the channel readers can view the channel source too.
// It judges by roles and overwrites alone, since the bot does not know who holds which role. A thread
// is judged as its parent, and a channel that is not known covers nothing and is covered by nothing.
func (c *Cache) Covers(guildID, source, readers ID) bool {
	c.mu.RLock()
	defer c.mu.RUnlock()
	g := c.guild(guildID)
	if g == nil {
		return false
	}
	source, readers = g.governing(source), g.governing(readers)
	if source == 0 || readers == 0 {
		return false
	}

	// Only a member with an overwrite of their own differs from one who has the same roles.
	users := []ID{nobodyInParticular}
	for _, o := range slices.Concat(g.channels[source].Overwrites, g.channels[readers].Overwrites) {
		if _, isRole := g.roles[o.ID]; !isRole && o.ID != c.self.ID {
			users = append(users, o.ID)
		}
	}
	for _, roles := range g.roleCombinations(source, readers) {
		for _, user := range users {
			m := Member{Roles: roles}
			if g.permissions(readers, user, m).Has(View) && !g.permissions(source, user, m).Has(View) {
				return false
			}
		}
	}
	return true
}

// governing returns the channel whose overwrites apply in another, or zero if that is not known.
func (g *guild) governing(channel ID) ID {
	if parent := g.channels[channel].Parent(); parent != 0 {
		channel = parent
	}
	return g.channels[channel].ID
}

// roleCombinations returns a set of roles for each way in which roles can bear on viewing two channels.
// A role grants View or not, and is allowed or denied it in each channel, so there are 32 ways at most.
func (g *guild) roleCombinations(a, b ID) map[uint8][]ID {
	combinations := map[uint8][]ID{0: nil}
	for role, granted := range g.roles {
		if role == g.id || role == g.selfRole || granted&Administrator != 0 {
			continue
		}
		inA, inB := g.channels[a].overwriteOf(role), g.channels[b].overwriteOf(role)
		var effect uint8
		for bit, p := range [...]Permissions{granted, inA.Allow, inA.Deny, inB.Allow, inB.Deny} {
			if p&View != 0 {
				effect |= 1 << bit
			}
		}
		for known, roles := range combinations {
			if _, found := combinations[known|effect]; !found {
				combinations[known|effect] = append(slices.Clone(roles), role)
			}
		}
	}
	return combinations
}

func (c Channel) overwriteOf(id ID) overwrite {
	for _, o := range c.Overwrites {
		if o.ID == id {
			return o
		}
	}
	return overwrite{}
}
