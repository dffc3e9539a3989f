package bot

import (
	"strings"
	"unicode"

	"chessbot/bot/internal/chat/discord"
	"chessbot/bot/internal/chat/outbox"
	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/schedule/queue"
	"chessbot/bot/internal/schedule/uptime"
	"chessbot/storage"
)

// handler receives Discord's events. It never blocks: all work goes into a queue.
type handler struct{ *bot }

func (h handler) Message(m *discord.Message) {
	place := outbox.PlaceOf(m.Guild, m.Channel)
	h.loader.ensure(place.Server)
	if req, ok := h.recognise(place, m, false); ok {
		h.submitTyped(req, m)
	}
	if _, running := h.club.Index.At(place); running {
		h.lastSeen.Note(place, storage.MessageID(m.ID))
	}
}

func (h handler) submitTyped(req command.Request, m *discord.Message) {
	admitted := h.submit(req, func() {
		defer h.outbox.Expect(h.finishing, req.ID, req.Wall, nil)()
		h.answer(req, m.Author, m.Member, func() discord.Permissions {
			return h.cache.Permissions(m.Guild, m.Channel, m.Author.ID,
				m.Member)
		})
	})
	// Catch-up must not apply a command that its author saw go unanswered.
	if admitted == queue.Overflowed && h.commands.Table.CountsWhileAway(req) {
		h.store.Later(func(tx *storage.Tx) { tx.Skip(req.Place, req.ID) })
	}
}

// recognise makes a request of a message that may be a command.
func (b *bot) recognise(place storage.Place, m *discord.Message, missed bool) (command.Request, bool) {
	if !m.ByPerson() {
		return command.Request{}, false
	}
	req, self := command.Request{Moment: b.club.Now(place), ID: storage.MessageID(m.ID), Missed: missed}, b.cache.Self()
	req.Member.Player = player(m.Author, m.Member)
	req.Files, req.RepliesTo = attachments(m.Attachments), b.quoted(m.RepliesTo)
	if !b.commands.Recognise(&req, b.cache.WithOwnMention(outbox.GuildOf(place), m.Content), "<@"+self.ID.String()+">") {
		return req, false
	}
	b.addMentioned(&req, self, discord.Member{}) // The bot may be mentioned by its role.
	for _, mentioned := range m.Mentions {
		b.addMentioned(&req, mentioned.User, mentioned.Member)
	}
	return req, true
}

func player(u discord.User, m discord.Member) match.Player {
	p := match.Player{ID: storage.UserID(u.ID), Name: u.NameAs(m)}
	if strings.ContainsFunc(p.Name, func(r rune) bool { return r > unicode.MaxASCII }) {
		p.Username = u.Username
	}
	return p
}

func (b *bot) addMentioned(req *command.Request, u discord.User, m discord.Member) {
	if req.Mentioned == nil {
		req.Mentioned = map[storage.UserID]command.User{}
	}
	req.Mentioned[storage.UserID(u.ID)] = command.User{
		Player: player(u, m), Bot: u.Bot, Self: u.ID == b.cache.Self().ID,
		Moderator: isAdmin(b.cache.Permissions(outbox.GuildOf(req.Place), 0, u.ID, m)),
	}
}

// submit queues the work for a member's request. Votes and entries are never turned away, since their
// number grows with the club's.
func (b *bot) submit(req command.Request, run func()) queue.Admission {
	game, _ := b.club.Index.At(req.Place)
	counted := b.commands.Table.NeverDropped(req, game.Crowd)
	admitted := queue.Overflowed
	if counted || !b.outbox.Overloaded(req.Place) {
		job := queue.Job{ID: req.ID, Member: req.Member.ID, Priority: counted || game.Has(req.Member.ID), Run: run}
		admitted = b.queues.Push(req.Place, job)
	}
	if admitted == queue.Overflowed {
		b.metrics.dropped.Inc()
	}
	return admitted
}

// answer serves a request with its author's rights. Their permissions are asked
// for late, since a thread's parent may be known only by then. In a DM they may
// change the settings.
func (b *bot) answer(req command.Request, u discord.User, m discord.Member, permissions func() discord.Permissions) {
	// All but a move between two members may depend on the author's games in other servers.
	if game, _ := b.club.Index.At(req.Place); !game.BetweenMembers || !b.commands.Table.CountsWhileAway(req) {
		b.loader.ensureAll()
	}
	out := b.serve(req, func(req *command.Request) {
		p, guild := permissions(), outbox.GuildOf(req.Place)
		req.Member.Admin, req.Member.Moderator = isAdmin(p), isAdmin(b.cache.Permissions(guild, 0, u.ID, m))
		req.Member.Manager = p.Has(discord.ManageServer) || req.Place.Server.Direct()
		req.Member.AdminOf = func(channel storage.ChannelID) bool {
			return isAdmin(b.cache.Permissions(guild, discord.ID(channel), u.ID, m))
		}
		req.Member.CanView = func(channel storage.ChannelID, privateThreads bool) bool {
			return b.cache.CanView(guild, discord.ID(channel), privateThreads, u.ID, m)
		}
		req.BotIn = func(channel storage.ChannelID) (view.Access, bool) {
			return b.outbox.KnownAccess(storage.Place{Server: req.Place.Server, Channel: channel})
		}
		req.Access.CanThread = req.Access.CanThread && p.Has(discord.SendInThreads)
	})
	b.metrics.countCommand(out)
}

func isAdmin(p discord.Permissions) bool {
	return p.Has(discord.ManageServer) || p.Has(discord.ManageMessages)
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
		h.loader.whenLoaded(server, func() { h.needCatchUp(server) })
	}
	if shard == uptime.DirectMessages.Shard(h.shards.count) {
		h.loader.whenLoaded(uptime.DirectMessages, func() { h.available(uptime.DirectMessages) })
	}
}

func (h handler) Resumed(shard int) { h.uptime.SetConnected(shard, true) }

func (h handler) GuildAvailable(guild discord.ID) {
	h.loader.whenLoaded(storage.ServerID(guild), func() { h.available(storage.ServerID(guild)) })
}

func (h handler) Disconnected(shard int) {
	h.uptime.SetConnected(shard, false)
	h.loader.ensureAll() // What this session has left for the loader must not run in the next.
	h.storeLastSeen()
}

// available marks the games as behind before their time runs again, so that no timer overtakes a missed move.
func (h handler) available(server storage.ServerID) {
	hurried, others := h.needCatchUp(server)
	// Discord does not promise that the newest id is fresh, so a short clock is not left to it.
	h.skipIdleChannels(others)
	h.club.PermissionsChanged(server, 0)
	h.uptime.SetAvailable(server)
	h.tasks.WakeServer(server)
	h.catchUps.Add(hurried, others)
}

func (h handler) GuildUnavailable(guild discord.ID, removed bool) {
	h.loader.ensure(storage.ServerID(guild))
	h.uptime.SetUnavailable(storage.ServerID(guild), removed)
}

func (h handler) ChannelDeleted(guild, channel discord.ID) {
	deleted := outbox.PlaceOf(guild, channel)
	h.loader.ensure(deleted.Server)
	threads := h.club.Index.Places(deleted.Server, func(game club.Listing) bool { return game.Parent == deleted.Channel })
	// The channel itself always, since a start may still be waiting in its queue.
	for _, place := range append(threads, deleted) {
		h.club.ChannelDeleted(place)
	}
}

func (h handler) PermissionsChanged(guild, channel discord.ID) {
	h.loader.ensure(storage.ServerID(guild))
	h.club.PermissionsChanged(storage.ServerID(guild), storage.ChannelID(channel))
}

// quoted describes a message that a request refers to, which may be nil.
func (b *bot) quoted(m *discord.Message) (q command.Quoted) {
	if m == nil {
		return q
	}
	q = command.Quoted{ID: storage.MessageID(m.ID), Content: m.Content, Files: attachments(m.Attachments)}
	for _, forwarded := range m.Forwarded {
		q.Content, q.Files = forwarded.Message.Content, attachments(forwarded.Message.Attachments)
	}
	if m.Author.ID != b.cache.Self().ID {
		return q
	}
	q.IsBoard = view.ShowsBoard(m.Content, m.FirstFile())
	for _, component := range m.ComponentIDs() {
		if id, readable := view.ParseButtonID(component); readable {
			q.Buttons = append(q.Buttons, id)
		}
	}
	return q
}

func attachments(all []discord.Attachment) (files []command.Attachment) {
	for _, a := range all {
		files = append(files, command.Attachment{Name: a.Filename, URL: a.URL, Size: a.Size})
	}
	return files
}
