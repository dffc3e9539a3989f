package bot

import (
	"chessbot/bot/internal/command"
	"chessbot/bot/internal/discord"
	"chessbot/bot/internal/match"
	"chessbot/storage"
)

// A site is a place as Discord has it now, with what the bot may do there.
type site struct {
	channel     discord.Channel // zero in a DM
	permissions discord.Permissions
}

// locate reports false, having aborted its game, if the place is deleted.
func (b *bot) locate(place storage.Place) (site, bool) {
	guild, id := guildOf(place), discord.ID(place.Channel)
	channel, known := b.cache.Channel(guild, id)
	if !known && guild != 0 {
		var err error
		if channel, err = b.client.Channel(b.sending, id); err == nil {
			b.cache.Add(channel)
		} else if discord.IsUnknownChannel(err) {
			b.abandon(place)
			return site{}, false
		}
	}
	return site{channel, b.cache.OwnPermissions(guild, id)}, true
}

// permissionKeys name the permissions that the bot uses, and say where it does.
var permissionKeys = []struct {
	key                  string
	permission           discord.Permissions
	inChannel, inThreads bool
}{
	{"permission.view", discord.View, true, true},
	{"permission.send", discord.Send, true, false},
	{"permission.attach", discord.Attach, true, true},
	{"permission.history", discord.ReadHistory, true, true},
	{"permission.create_threads", discord.CreateThreads, true, false},
	{"permission.send_in_threads", discord.SendInThreads, true, true},
}

// describe tells a request where it is, and what the bot can do for it.
func (b *bot) describe(req *command.Request, s site) {
	inThread, send := s.channel.Parent() != 0, discord.View|discord.Send
	if inThread {
		send = discord.View | discord.SendInThreads
	}
	if s.channel.Thread.Locked {
		send |= discord.ManageThreads
	}
	req.Parent = storage.ChannelID(s.channel.Parent())
	req.Bot = command.Bot{
		CannotSend:   !s.permissions.Has(send),
		CannotAttach: !s.permissions.Has(discord.Attach),
		CanThread:    s.channel.HoldsThreads() && s.permissions.Has(discord.CreateThreads|discord.SendInThreads),
		Busy:         b.pools.reportsFull(),
	}
	for _, p := range permissionKeys {
		if !s.permissions.Has(p.permission) && (inThread && p.inThreads || !inThread && p.inChannel) {
			req.Bot.Missing = append(req.Bot.Missing, p.key)
		}
	}
	if b.gateway.ContentOff() && !req.Place.Server.Direct() {
		req.Bot.Address = "@" + b.cache.Self().Username + " "
	}
}

// member describes the author of a request. In a DM they may change its settings.
func (b *bot) member(place storage.Place, u discord.User, m discord.Member, p discord.Permissions) command.Member {
	return command.Member{
		Player:  match.Player{ID: storage.UserID(u.ID), Name: u.NameAs(m)},
		Admin:   p.Has(discord.ManageServer) || p.Has(discord.ManageMessages),
		Manager: p.Has(discord.ManageServer) || place.Server.Direct(),
		CanView: func(channel, parent storage.ChannelID) bool {
			return b.cache.CanView(guildOf(place), discord.ID(channel), discord.ID(parent), u.ID, m)
		},
	}
}
