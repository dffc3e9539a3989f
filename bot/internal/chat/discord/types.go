// Package discord is the bot's side of Discord's gateway and REST API: it keeps
// the connection up, paces and retries requests, and tracks permissions. It
// knows no chess.
//
// Events are decoded into the small structs here. discordgo's own fail on any
// component that is newer than the library, and leave the event empty.
package discord

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"
)

// An ID is a snowflake. Zero is none.
type ID uint64

func (id ID) String() string { return strconv.FormatUint(uint64(id), 10) }

// MarshalText writes the id as Discord does, as a string.
func (id ID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText reads that form.
func (id *ID) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 10, 64)
	*id = ID(n)
	return err
}

// A User is a person or a bot.
type User struct {
	ID         ID     `json:"id"`
	Username   string `json:"username"`
	GlobalName string `json:"global_name"`
	Bot        bool   `json:"bot"`
}

// A Member is a user in one guild.
type Member struct {
	// User is left out in messages.
	User  User   `json:"user"`
	Nick  string `json:"nick"`
	Roles []ID   `json:"roles"`
	// Permissions are given only in interactions.
	Permissions   Permissions `json:"permissions,string"`
	TimedOutUntil time.Time   `json:"communication_disabled_until"`
}

// NameAs returns the name under which a user appears as this member.
func (u User) NameAs(m Member) string { return cmp.Or(m.Nick, u.GlobalName, u.Username) }

// A Message is one that anybody has sent, the bot included.
type Message struct {
	ID       ID                    `json:"id"`
	Channel  ID                    `json:"channel_id"`
	Guild    ID                    `json:"guild_id"`
	Type     discordgo.MessageType `json:"type"`
	Author   User                  `json:"author"`
	Member   Member                `json:"member"`
	Webhook  ID                    `json:"webhook_id"`
	Content  string                `json:"content"`
	Edited   string                `json:"edited_timestamp"`
	Mentions []struct {
		User
		Member Member `json:"member"`
	} `json:"mentions"`
	Attachments []Attachment `json:"attachments"`
	Rows        []struct {
		Components []struct {
			ID string `json:"custom_id"`
		} `json:"components"`
	} `json:"components"`
	// Forwarded holds the content and the files of a message that was forwarded.
	Forwarded []struct {
		Message Message `json:"message"`
	} `json:"message_snapshots"`
	RepliesTo *Message `json:"referenced_message"` // It is nil unless this is a reply to a message that still exists.
}

// ByPerson reports whether someone typed the message. The notice of a new thread
// has the thread's name for its content, and its maker for its author.
func (m *Message) ByPerson() bool {
	typed := m.Type == discordgo.MessageTypeDefault || m.Type == discordgo.MessageTypeReply
	return typed && m.Author.ID != 0 && !m.Author.Bot && m.Webhook == 0
}

// An Interaction is a slash command, a button press or a request for autocompletion.
type Interaction struct {
	ID          ID                        `json:"id"`
	Application ID                        `json:"application_id"`
	Type        discordgo.InteractionType `json:"type"`
	Token       string                    `json:"token"`
	Guild       ID                        `json:"guild_id"`
	ChannelID   ID                        `json:"channel_id"`
	Channel     Channel                   `json:"channel"`
	// Member has only its User in a DM.
	Member Member `json:"member"`
	User   User   `json:"user"`
	// Message is the one whose button was pressed.
	Message struct {
		ID ID `json:"id"`
	} `json:"message"`
	AppPermissions Permissions `json:"app_permissions,string"`
	Data           struct {
		Name     string `json:"name"`
		CustomID string `json:"custom_id"`
		// Values are those chosen from a menu.
		Values   []string `json:"values"`
		Options  []Option `json:"options"`
		Resolved struct {
			Users       map[ID]User       `json:"users"`
			Members     map[ID]Member     `json:"members"`
			Attachments map[ID]Attachment `json:"attachments"`
			Messages    map[ID]*Message   `json:"messages"` // A message command's target is the only one.
		} `json:"resolved"`
	} `json:"data"`
}

// An Option is a value given to a slash command.
type Option struct {
	Type discordgo.ApplicationCommandOptionType `json:"type"`
	// Options are those of a subcommand.
	Options []Option        `json:"options"`
	Name    string          `json:"name"`
	Value   json.RawMessage `json:"value"`
}

// Command returns a slash command's name, with that of any subcommand after a space, and its
// options. A value is a string, a bool or a float64, and a user is their id, as a string.
func (i *Interaction) Command() (name string, values map[string]any) {
	name, values = i.Data.Name, map[string]any{}
	options := i.Data.Options
	if len(options) == 1 && options[0].Type == discordgo.ApplicationCommandOptionSubCommand {
		name, options = name+" "+options[0].Name, options[0].Options
	}
	for _, o := range options {
		var value any
		_ = json.Unmarshal(o.Value, &value) // The value was valid within its event.
		values[o.Name] = value
	}
	return name, values
}

// A Channel is a guild's channel or thread.
type Channel struct {
	ID    ID                    `json:"id"`
	Guild ID                    `json:"guild_id"`
	Type  discordgo.ChannelType `json:"type"`
	// ParentID is a thread's channel, or a channel's category.
	ParentID   ID          `json:"parent_id"`
	Overwrites []overwrite `json:"permission_overwrites"`
	// LastMessage is the newest when the channel was described.
	LastMessage ID `json:"last_message_id"`
	Thread      struct {
		Archived bool `json:"archived"`
		Locked   bool `json:"locked"`
	} `json:"thread_metadata"`
}

// Parent returns the channel that a thread is in, and zero for anything else.
func (c Channel) Parent() ID {
	if c.Type >= discordgo.ChannelTypeGuildNewsThread && c.Type <= discordgo.ChannelTypeGuildPrivateThread {
		return c.ParentID
	}
	return 0
}

// Private reports whether the channel is a thread that only those see who were added to it.
func (c Channel) Private() bool { return c.Type == discordgo.ChannelTypeGuildPrivateThread }

// Voice reports whether the channel is a voice or a stage channel.
func (c Channel) Voice() bool {
	return c.Type == discordgo.ChannelTypeGuildVoice || c.Type == discordgo.ChannelTypeGuildStageVoice
}

// HoldsThreads reports whether a public thread can be made in the channel.
func (c Channel) HoldsThreads() bool { return c.ID != 0 && c.Type == discordgo.ChannelTypeGuildText }

// ready begins a new session: events since the last one are lost.
type ready struct {
	User        User `json:"user"`
	Application struct {
		ID ID `json:"id"`
	} `json:"application"`
	Guilds    []guildStub `json:"guilds"`
	ResumeURL string      `json:"resume_gateway_url"`
}

type guildStub struct {
	ID          ID   `json:"id"`
	Unavailable bool `json:"unavailable"`
}

// An Attachment is a file that came with a message.
type Attachment struct {
	Filename string `json:"filename"`
	URL      string `json:"url"`
	Size     int    `json:"size"`
}

// FirstFile returns the name of the first attachment, or "".
func (m *Message) FirstFile() string {
	if len(m.Attachments) == 0 {
		return ""
	}
	return m.Attachments[0].Filename
}

// ComponentIDs returns the ids of the message's menus and buttons.
func (m *Message) ComponentIDs() (ids []string) {
	for _, row := range m.Rows {
		for _, component := range row.Components {
			ids = append(ids, component.ID)
		}
	}
	return ids
}

// TakesMessages is false for a category and a forum, in which nobody can post whatever their permissions.
func (c Channel) TakesMessages() bool {
	const directory = 14
	return !slices.Contains([]discordgo.ChannelType{
		discordgo.ChannelTypeGuildCategory, directory, discordgo.ChannelTypeGuildForum, discordgo.ChannelTypeGuildMedia,
	}, c.Type)
}
