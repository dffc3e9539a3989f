package bot

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/bwmarrin/discordgo"

	"chessbot/bot/internal/command"
	"chessbot/bot/internal/discord"
	"chessbot/bot/internal/lane"
	"chessbot/bot/internal/text"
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
		values[option.Name] = option.Text()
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

// registerCommands tells Discord of the slash commands, if they have changed since it last did.
func (b *bot) registerCommands(application discord.ID) {
	commands := slashCommands()
	encoded, err := json.Marshal(commands)
	digest, current := fmt.Sprintf("%v %x", application, sha256.Sum256(encoded)), false
	if err == nil {
		err = b.store.View(func(tx *storage.Tx) error { current = tx.Registered() == digest; return nil })
	}
	for err == nil && !current {
		if err = b.client.Register(b.running, application, commands); err == nil {
			b.store.Later(func(tx *storage.Tx) { tx.PutRegistered(digest) })
			b.log.Info("registered the slash commands")
			return
		}
		if discord.IsTemporary(err) {
			err = b.running.Err()
		}
	}
	if err != nil && b.running.Err() == nil {
		b.log.Error("cannot register the slash commands; text commands still work", "error", err)
	}
}

func slashCommands() (commands []*discordgo.ApplicationCommand) {
	english := text.Printer{Language: text.English}.Print
	korean := func(m text.Message) map[discordgo.Locale]string {
		return map[discordgo.Locale]string{discordgo.Korean: text.Printer{Language: text.Korean}.Print(m)}
	}
	types := map[command.Kind]discordgo.ApplicationCommandOptionType{
		command.Word: discordgo.ApplicationCommandOptionString, command.Flag: discordgo.ApplicationCommandOptionBoolean,
		command.Number: discordgo.ApplicationCommandOptionInteger, command.Person: discordgo.ApplicationCommandOptionUser,
	}
	for _, slash := range command.SlashCommands() {
		c := &discordgo.ApplicationCommand{Name: slash.Name, Description: english(slash.Description), DescriptionLocalizations: new(korean(slash.Description))}
		for _, p := range slash.Params {
			option := &discordgo.ApplicationCommandOption{
				Name: p.Name, Type: types[p.Kind], Required: p.Required, Autocomplete: p.Completes, MaxValue: float64(p.Max),
				Description: english(p.Description()), DescriptionLocalizations: korean(p.Description()),
			}
			if p.Kind == command.Number {
				option.MinValue = new(1.0)
			}
			for _, choice := range p.Choices {
				option.Choices = append(option.Choices, &discordgo.ApplicationCommandOptionChoice{Name: choice, Value: choice})
			}
			c.Options = append(c.Options, option)
		}
		commands = append(commands, c)
	}
	return commands
}
