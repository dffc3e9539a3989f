package bot

import (
	"time"

	"chessbot/bot/internal/command"
	"chessbot/bot/internal/discord"
	"chessbot/bot/internal/lane"
	"chessbot/bot/internal/match"
	"chessbot/bot/internal/uptime"
	"chessbot/storage"
)

// handler receives Discord's events. It never blocks: all work goes onto a queue.
type handler struct{ *bot }

func (h handler) Message(m *discord.Message) {
	req, ok := h.recognise(placeOf(m.Guild, m.Channel), m)
	if !ok {
		return
	}
	admitted := h.submit(req, func() {
		site, ok := h.locate(req.Place)
		if ok {
			req.Member = h.member(req.Place, m.Author, m.Member, h.cache.Permissions(m.Guild, m.Channel, m.Author.ID, m.Member))
			h.serve(req, site, nil)
		}
	})
	// Catch-up must not play a move that its author saw go unanswered.
	if admitted == lane.Overflowed && command.IsMove(req) {
		h.store.Later(func(tx *storage.Tx) { tx.Skip(req.Place, req.ID) })
	}
}

// recognise makes a request of a message that may be a command.
func (b *bot) recognise(place storage.Place, m *discord.Message) (command.Request, bool) {
	req := b.arrival(place)
	if !m.ByPerson() || !b.commands.Recognise(&req, b.cache.WithOwnMention(guildOf(place), m.Content), "<@"+b.cache.Self().ID.String()+">") {
		return req, false
	}
	req.ID = storage.MessageID(m.ID)
	req.Member.Player = match.Player{ID: storage.UserID(m.Author.ID), Name: m.Author.NameAs(m.Member)}
	b.addMentioned(&req, b.cache.Self(), discord.Member{}) // perhaps by its role
	for _, mentioned := range m.Mentions {
		b.addMentioned(&req, mentioned.User, mentioned.Member)
	}
	return req, true
}

// arrival begins a request. A move is timed by this moment, however long it then waits.
func (b *bot) arrival(place storage.Place) command.Request {
	uptime, _ := b.uptime.Now(place.Server)
	return command.Request{Place: place, At: time.Now(), Uptime: uptime}
}

func (b *bot) addMentioned(req *command.Request, u discord.User, m discord.Member) {
	if req.Mentioned == nil {
		req.Mentioned = map[storage.UserID]command.User{}
	}
	req.Mentioned[storage.UserID(u.ID)] = command.User{Name: u.NameAs(m), Bot: u.Bot, Self: u.ID == b.cache.Self().ID}
}

// submit queues the work for a member's request.
func (b *bot) submit(req command.Request, run func()) lane.Admission {
	admitted := b.queues.Push(req.Place, lane.Job{ID: req.ID, Member: req.Member.ID, Player: b.games.seats(req.Place, req.Member.ID), Run: run})
	if admitted == lane.Overflowed {
		b.metrics.dropped.Inc()
	}
	return admitted
}

func (h handler) Ready(shard int, guilds []discord.ID, application discord.ID) {
	h.introduced.Do(func() {
		h.log.Info("invite the bot to a server with this link: " + discord.InviteLink(application))
		h.inBackground(func() { h.registerCommands(application) })
	})
	servers := make([]storage.ServerID, len(guilds))
	for i, guild := range guilds {
		servers[i] = storage.ServerID(guild)
	}
	h.uptime.NewSession(shard, servers)
	// An interaction can come before its server does, and must not overtake missed moves.
	for _, server := range servers {
		h.markBehind(server)
	}
	if shard == uptime.DirectMessages.Shard(h.shards.count) {
		h.available(uptime.DirectMessages)
	}
}

func (h handler) Resumed(shard int)               { h.uptime.SetConnected(shard, true) }
func (h handler) Disconnected(shard int)          { h.uptime.SetConnected(shard, false) }
func (h handler) GuildAvailable(guild discord.ID) { h.available(storage.ServerID(guild)) }

func (h handler) available(server storage.ServerID) {
	h.uptime.SetAvailable(server)
	h.sweeper.Add(h.markBehind(server))
}

func (h handler) GuildUnavailable(guild discord.ID, removed bool) {
	h.uptime.SetUnavailable(storage.ServerID(guild), removed)
}

func (h handler) ChannelDeleted(guild, channel discord.ID) {
	deleted := placeOf(guild, channel)
	// The channel itself always, since a start may still be waiting in its queue.
	for _, place := range append(h.games.inThreadsOf(deleted), deleted) {
		h.queues.Push(place, lane.Job{Run: func() { h.abandon(place) }})
	}
}

func placeOf(guild, channel discord.ID) storage.Place {
	if guild == 0 {
		return storage.Place{Server: storage.DirectServer(storage.ChannelID(channel)), Channel: storage.ChannelID(channel)}
	}
	return storage.Place{Server: storage.ServerID(guild), Channel: storage.ChannelID(channel)}
}

func guildOf(place storage.Place) discord.ID {
	if place.Server.Direct() {
		return 0
	}
	return discord.ID(place.Server)
}
