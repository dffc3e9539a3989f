package bot

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/bwmarrin/discordgo"

	"chessbot/bot/internal/chat/discord"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

// registerCommands tells Discord of the slash commands, if they have changed since it last did.
func (b *bot) registerCommands(application discord.ID) {
	commands := slashCommands(&b.commands.Table)
	encoded, _ := json.Marshal(commands) // Plain structs always encode.
	digest, current := fmt.Sprintf("%v %x", application, sha256.Sum256(encoded)), false
	err := b.store.View(func(tx *storage.Tx) error { current = tx.Registered() == digest; return nil })
	if err == nil && !current {
		err = b.client.Register(b.running, application, commands)
	}
	switch {
	case current || b.running.Err() != nil:
	case err != nil:
		b.log.Error("cannot register the slash commands; text commands still work", "error", err)
	default:
		b.store.Later(func(tx *storage.Tx) { tx.PutRegistered(digest) })
		b.log.Info("registered the slash commands")
	}
}

var optionTypes = map[command.Kind]discordgo.ApplicationCommandOptionType{
	command.File: discordgo.ApplicationCommandOptionAttachment,
	command.Word: discordgo.ApplicationCommandOptionString, command.Flag: discordgo.ApplicationCommandOptionBoolean,
	command.Number: discordgo.ApplicationCommandOptionInteger, command.Person: discordgo.ApplicationCommandOptionUser,
}

var english = text.Printer{Language: text.English}.Print

func translated(m text.Message) discord.Translations {
	all := discord.Translations{}
	for _, language := range text.Languages() {
		if language != text.English {
			all[discordgo.Locale(text.Locale(language))] = text.Printer{Language: language}.Print(m)
		}
	}
	return all
}

func slashCommands(table *command.Table) (commands []discord.Command) {
	for _, slash := range table.SlashCommands() {
		c := discord.NewCommand(slash.Name, english(slash.Description), translated(slash.Description))
		c.Options = slashOptions(slash)
		commands = append(commands, c)
	}
	for _, cmd := range table.Commands {
		if cmd.MessageCommand != "" {
			c := discord.NewCommand(cmd.MessageCommand, "", nil)
			c.Type = discordgo.MessageApplicationCommand
			commands = append(commands, c)
		}
	}
	return commands
}

func slashOptions(slash command.Slash) (options []discord.CommandOption) {
	for _, sub := range slash.Subcommands {
		options = append(options, discord.CommandOption{
			Name: sub.Name, Type: discordgo.ApplicationCommandOptionSubCommand, Options: slashOptions(sub),
			Description: english(sub.Description), Translated: translated(sub.Description),
		})
	}
	for _, p := range slash.Params {
		option := discord.CommandOption{
			Name: string(p.Name), Type: optionTypes[p.Kind], Required: p.Required, Autocomplete: p.Completes, Max: p.Max,
			Description: english(p.Description()), Translated: translated(p.Description()),
		}
		if p.Kind == command.Number {
			option.Min = 1
		}
		for _, choice := range p.Choices {
			option.Choices = append(option.Choices, discord.Choice{Name: choice, Value: choice})
		}
		options = append(options, option)
	}
	return options
}
