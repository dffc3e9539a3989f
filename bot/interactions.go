package bot

import (
	"maps"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"chessbot/bot/internal/chat/discord"
	"chessbot/bot/internal/chat/outbox"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/schedule/queue"
	"chessbot/storage"
)

func (h handler) Interaction(i *discord.Interaction) {
	if i.Member.User.ID == 0 || i.ChannelID == 0 {
		return
	}
	place := outbox.PlaceOf(i.Guild, i.ChannelID)
	h.loader.ensure(place.Server)
	req := command.Request{Moment: h.club.Now(place), ID: storage.MessageID(i.ID), Via: command.Interaction}
	req.Member.Player = player(i.Member.User, i.Member)
	name, options := i.Command()
	for id, user := range i.Data.Resolved.Users {
		// A user can be picked who is not in the server, and could never accept.
		if member, here := i.Data.Resolved.Members[id]; here || user.Bot {
			h.addMentioned(&req, user, member)
		}
	}
	switch i.Type {
	case discordgo.InteractionApplicationCommandAutocomplete:
		typed, _ := options["move"].(string)
		req.Slash = name
		h.inBackground(func() {
			if err := h.client.Suggest(h.running, i, h.commands.Suggest(req, typed)); err != nil {
				h.log.Debug("cannot suggest moves", "error", err)
			}
		})
	case discordgo.InteractionApplicationCommand:
		req.Files = attachments(slices.Collect(maps.Values(i.Data.Resolved.Attachments)))
		for _, target := range i.Data.Resolved.Messages {
			req.RepliesTo = h.quoted(target)
		}
		req.Slash, req.Args = name, h.commands.Table.SlashArgs(name, options)
		h.submitInteraction(req, i)
	case discordgo.InteractionMessageComponent:
		req.Press(i.Data.CustomID, strings.Join(i.Data.Values, " "))
		h.submitInteraction(req, i)
	default: // No other kind is registered.
	}
}

func (b *bot) submitInteraction(req command.Request, i *discord.Interaction) {
	responder := b.client.Respond(b.finishing, i)
	if i.Guild != 0 && !b.cache.Joined(i.Guild) {
		b.turnAway(req, responder, text.M("fault.not_joined", "Link", discord.InviteLink(i.Application)))
		return
	}
	admitted := b.submit(req, func() {
		defer b.outbox.Expect(b.finishing, req.ID, req.Wall, responder)()
		b.answer(req, i.Member.User, i.Member, func() discord.Permissions { return i.Member.Permissions })
	})
	switch admitted {
	case queue.Queued:
	case queue.Overflowed:
		b.turnAway(req, responder, text.M("fault.flood"))
	default:
		responder.Drop(b.finishing)
	}
}

func (b *bot) turnAway(req command.Request, responder *discord.Responder, why text.Message) {
	b.inBackground(func() {
		if _, err := responder.Send(b.finishing, outbox.Render(b.commands.TurnAway(req, why))); err != nil {
			b.log.Debug("cannot refuse an interaction", "error", err)
		}
	})
}
