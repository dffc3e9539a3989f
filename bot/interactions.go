package bot

import (
	"fmt"

	"github.com/bwmarrin/discordgo"

	"chessbot/bot/internal/command"
	"chessbot/bot/internal/discord"
	"chessbot/bot/internal/lane"
	"chessbot/storage"
)

func (h handler) Interaction(i *discord.Interaction) {
	if i.Member.User.ID == 0 || i.ChannelID == 0 {
		return
	}
	req := h.arrival(placeOf(i.Guild, i.ChannelID))
	req.ID, req.Via = storage.MessageID(i.ID), command.Interaction
	req.Member = h.member(req.Place, i.Member.User, i.Member, i.Member.Permissions)
	values := map[string]string{}
	for _, option := range i.Data.Options {
		values[option.Name] = fmt.Sprint(option.Typed())
	}
	for id, user := range i.Data.Resolved.Users {
		// A user can be picked who is not in the server, and could never accept.
		if member, here := i.Data.Resolved.Members[id]; here || user.Bot {
			h.addMentioned(&req, user, member)
		}
	}
	switch i.Type {
	case discordgo.InteractionApplicationCommandAutocomplete:
		h.inBackground(func() {
			if err := h.client.Suggest(h.running, i, h.commands.Suggest(req, values["move"])); err != nil {
				h.log.Debug("cannot suggest moves", "error", err)
			}
		})
	case discordgo.InteractionApplicationCommand:
		req.Text = command.SlashText(i.Data.Name, values)
		h.submitInteraction(req, i)
	case discordgo.InteractionMessageComponent:
		req.Button = i.Data.CustomID
		h.submitInteraction(req, i)
	default: // no other kind is registered
	}
}

func (b *bot) submitInteraction(req command.Request, i *discord.Interaction) {
	responder := b.client.Respond(b.sending, i)
	switch b.submit(req, func() {
		s, ok := b.locate(req.Place)
		if !ok {
			responder.Drop(b.sending)
			return
		}
		if i.Guild != 0 {
			s.permissions = i.AppPermissions
		}
		b.serve(req, s, responder)
	}) {
	case lane.Queued:
	case lane.Overflowed:
		b.inBackground(func() {
			if _, err := responder.Send(b.sending, render(b.commands.Flooded(req))); err != nil {
				b.log.Debug("cannot refuse an interaction", "error", err)
			}
		})
	default:
		responder.Drop(b.sending)
	}
}
