package outbox

import (
	"cmp"
	"context"

	"chessbot/bot/internal/chat/discord"
	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/core/worker"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

// PlaceOf returns the place that a channel is. A DM has no guild.
func PlaceOf(guild, channel discord.ID) storage.Place {
	if guild == 0 {
		return storage.Place{Server: storage.DirectServer(storage.ChannelID(channel)), Channel: storage.ChannelID(channel)}
	}
	return storage.Place{Server: storage.ServerID(guild), Channel: storage.ChannelID(channel)}
}

// GuildOf returns a place's guild, or zero for a DM.
func GuildOf(place storage.Place) discord.ID {
	if place.Server.Direct() {
		return 0
	}
	return discord.ID(place.Server)
}

// A channelState is a channel as Discord has it now, with what the bot may do there.
type channelState struct {
	// channel is zero in a DM, or if it is not known.
	channel     discord.Channel
	permissions discord.Permissions
	everyones   discord.Permissions
}

func (o *Outbox) cached(place storage.Place) channelState {
	guild, id := GuildOf(place), discord.ID(place.Channel)
	channel, _ := o.Cache.Channel(guild, id)
	return channelState{channel, o.Cache.OwnPermissions(guild, id), o.Cache.Everyones(guild, id)}
}

// KnownAccess is Access from the cache alone.
func (o *Outbox) KnownAccess(place storage.Place) (access view.Access, known bool) {
	s := o.cached(place)
	return s.access(), s.channel.ID != 0
}

func (s channelState) neededToSend() discord.Permissions {
	needed := discord.View | discord.Send
	if s.channel.Parent() != 0 {
		needed = discord.View | discord.SendInThreads
	}
	if s.channel.Thread.Locked {
		needed |= discord.ManageThreads
	}
	if s.channel.Voice() {
		needed |= discord.Connect
	}
	return needed
}

// Access implements worker.Outbox. It asks Discord only about a channel that no event has told of.
func (o *Outbox) Access(ctx context.Context, place storage.Place, origin club.Origin) (view.Access, error) {
	s, shutOut := o.cached(place), false
	if s.channel.ID == 0 && !place.Server.Direct() {
		channel, err := o.Client.Channel(ctx, discord.ID(place.Channel))
		switch {
		case discord.IsUnknownChannel(err):
			return view.Access{}, worker.ErrGone
		case err == nil:
			o.Cache.Add(channel)
			s = o.cached(place)
			s.channel = channel
		}
		shutOut = discord.IsMissingAccess(err)
	}
	stored, _ := o.unanswered.Load(origin.Request)
	if req, _ := stored.(request); req.responder != nil && req.responder.Guild != 0 {
		r := req.responder
		s.permissions = r.AppPermissions
		if shutOut {
			s.channel = r.Channel
		}
	}
	access := s.access()
	if shutOut && s.channel.Private() {
		access.CannotSend, access.Obstacle = true, "fault.private_thread"
	}
	if o.ContentOff() && !place.Server.Direct() {
		access.Address = "@" + o.Cache.Self().Username + " "
	}
	return access, nil
}

func (s channelState) access() view.Access {
	a := view.Access{
		Parent:         storage.ChannelID(s.channel.Parent()),
		PrivateThread:  s.channel.Private(),
		HoldsThreads:   s.channel.HoldsThreads(),
		NoMessages:     !s.channel.TakesMessages(),
		Locked:         s.channel.Thread.Locked,
		ThreadsAreMute: s.everyones.Has(discord.View) && !s.everyones.Has(discord.SendInThreads),
		CannotSend:     !s.permissions.Has(s.neededToSend()),
		CannotAttach:   !s.permissions.Has(discord.Attach),
		CanThread:      s.channel.HoldsThreads() && s.permissions.Has(discord.CreateThreads|discord.SendInThreads),
	}
	if s.channel.Thread.Locked && !s.permissions.Has(discord.ManageThreads) {
		a.Obstacle = "fault.locked"
	}
	inThread, inVoice := a.Parent != 0, s.channel.Voice()
	for _, p := range []struct {
		key        text.Key
		permission discord.Permissions
		used       bool
	}{
		{"permission.view", discord.View, true},
		{"permission.connect", discord.Connect, inVoice},
		{"permission.send", discord.Send, !inThread},
		{"permission.attach", discord.Attach, true},
		{"permission.history", discord.ReadHistory, true},
		{"permission.create_threads", discord.CreateThreads, !inThread && !inVoice},
		{"permission.send_in_threads", discord.SendInThreads, !inVoice},
	} {
		if p.used && !s.permissions.Has(p.permission) {
			a.Missing = append(a.Missing, p.key)
		}
	}
	return a
}

// CanReadHistory reports whether the bot may read what was said in a place.
func (o *Outbox) CanReadHistory(place storage.Place) bool {
	return o.cached(place).permissions.Has(discord.View | discord.ReadHistory)
}

// Covers implements club.Channels. Who was added to a private thread is not known, so it covers nothing.
func (o *Outbox) Covers(source club.Venue, readers storage.Place) bool {
	guild := GuildOf(readers)
	known, _ := o.Cache.Channel(guild, discord.ID(source.Channel)) // A game of format 1 did not note that its thread is private.
	return !source.Private && !known.Private() &&
		o.Cache.Covers(guild, discord.ID(cmp.Or(source.Parent, source.Channel)), discord.ID(readers.Channel))
}

// CanPost implements club.Channels. An archived thread is not in the cache, and is judged by its parent.
func (o *Outbox) CanPost(server storage.ServerID, v club.Venue) bool {
	s := o.cached(storage.Place{Server: server, Channel: v.Channel})
	if s.channel.ID == 0 && v.Parent != 0 {
		return o.cached(storage.Place{Server: server, Channel: v.Parent}).permissions.Has(discord.View | discord.SendInThreads)
	}
	return s.channel.ID == 0 || s.permissions.Has(s.neededToSend())
}
