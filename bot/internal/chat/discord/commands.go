package discord

import (
	"context"
	"net/http"

	"github.com/bwmarrin/discordgo"
)

// A Command is a slash command as it is registered. discordgo's own struct lacks
// the contexts, and writes null for what is unset.
type Command struct {
	Type        discordgo.ApplicationCommandType `json:"type,omitzero"` // Without one it is a slash command.
	Name        string                           `json:"name"`
	Description string                           `json:"description,omitzero"`
	Translated  Translations                     `json:"description_localizations,omitempty"`
	Options     []CommandOption                  `json:"options,omitempty"`

	IntegrationTypes []int `json:"integration_types,omitempty"`
	Contexts         []int `json:"contexts,omitempty"`
}

// Translations are texts by Discord's locale.
type Translations map[discordgo.Locale]string

// A CommandOption is an option of a Command.
type CommandOption struct {
	Name         string                                 `json:"name"`
	Type         discordgo.ApplicationCommandOptionType `json:"type"`
	Description  string                                 `json:"description"`
	Translated   Translations                           `json:"description_localizations,omitempty"`
	Required     bool                                   `json:"required,omitzero"`
	Autocomplete bool                                   `json:"autocomplete,omitzero"`
	Choices      []Choice                               `json:"choices,omitempty"`
	// Options are those of a subcommand.
	Options []CommandOption `json:"options,omitempty"`
	Min     int             `json:"min_value,omitzero"`
	Max     int             `json:"max_value,omitzero"`
}

// A Choice is a value that an option offers.
type Choice struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// NewCommand returns a command for the servers that have added the bot, and for DMs with it.
func NewCommand(name, description string, translated Translations) Command {
	const installedInGuild, inGuild, inBotDM = 0, 0, 1
	return Command{
		Name: name, Description: description, Translated: translated,
		IntegrationTypes: []int{installedInGuild}, Contexts: []int{inGuild, inBotDM},
	}
}

// Register replaces the application's slash commands. It tries until Discord answers.
func (c *Client) Register(ctx context.Context, application ID, commands []Command) error {
	return c.do(ctx, request{method: http.MethodPut, path: "/applications/" + application.String() + "/commands", body: commands,
		patient: true})
}

// InviteLink returns where a server's manager adds the bot.
func InviteLink(application ID) string {
	const wanted = View | Send | EmbedLinks | Attach | ReadHistory | CreateThreads | SendInThreads
	return "https://discord.com/oauth2/authorize?client_id=" + application.String() +
		"&scope=bot+applications.commands&permissions=" + ID(wanted).String()
}
