package discord

import (
	"context"
	"net/http"
	"slices"

	"github.com/bwmarrin/discordgo"
)

// A Post is a message to send.
type Post struct {
	Content string
	Pings   []ID // no other mention pings
	Buttons []Button
	File    *File

	Channel ID
	ReplyTo ID
	Nonce   string // a second send with the same one posts nothing

	Private  bool // only for the member who asked, where that is possible
	Editable bool // an Editor is wanted, for which Discord's answer has to be read
}

// A Button sends its ID back when it is pressed.
type Button struct {
	ID, Label string
	Primary   bool
}

// A File is an attachment.
type File struct {
	Name, Alt string
	Data      []byte
}

// An Editor replaces the content of a message that was sent.
type Editor func(context.Context, Post) error

// messageBody has the fields that discordgo's MessageSend lacks: the nonce, and alt text.
type messageBody struct {
	Content         string                       `json:"content"`
	AllowedMentions allowedMentions              `json:"allowed_mentions"`
	Components      []discordgo.MessageComponent `json:"components,omitempty"`
	Attachments     []attachment                 `json:"attachments,omitempty"`
	Reference       reference                    `json:"message_reference,omitzero"`
	Nonce           string                       `json:"nonce,omitzero"`
	EnforceNonce    bool                         `json:"enforce_nonce,omitzero"`
	Flags           discordgo.MessageFlags       `json:"flags,omitzero"`
}

type allowedMentions struct {
	Parse [0]string `json:"parse"`
	Users []ID      `json:"users,omitempty"`
}

type attachment struct {
	ID          ID     `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitzero"`
}

type reference struct {
	Message         ID   `json:"message_id"`
	FailIfNotExists bool `json:"fail_if_not_exists"`
}

func (p Post) body() messageBody {
	b := messageBody{Content: p.Content, AllowedMentions: allowedMentions{Users: p.Pings}}
	var row discordgo.ActionsRow
	for _, button := range p.Buttons {
		style := discordgo.SecondaryButton
		if button.Primary {
			style = discordgo.PrimaryButton
		}
		row.Components = append(row.Components, discordgo.Button{CustomID: button.ID, Label: button.Label, Style: style})
	}
	if len(p.Buttons) > 0 {
		b.Components = []discordgo.MessageComponent{row}
	}
	if p.File != nil {
		b.Attachments = []attachment{{Filename: p.File.Name, Description: p.File.Alt}}
	}
	return b
}

func channelPath(channel ID) string { return "/channels/" + channel.String() }

// Send posts a message in its channel.
func (c *Client) Send(ctx context.Context, p Post) (Editor, error) {
	body := p.body()
	body.Reference.Message, body.Nonce, body.EnforceNonce = p.ReplyTo, p.Nonce, p.Nonce != ""
	r := request{method: http.MethodPost, path: channelPath(p.Channel) + "/messages", body: body, file: p.File}
	if !p.Editable {
		return nil, c.do(ctx, r)
	}
	var sent Message
	r.result = &sent
	if err := c.do(ctx, r); err != nil {
		return nil, err
	}
	return c.editor(request{path: r.path + "/" + sent.ID.String()}), nil
}

func (c *Client) editor(r request) Editor {
	return func(ctx context.Context, p Post) error {
		r.method, r.body, r.file = http.MethodPatch, p.body(), p.File
		return c.do(ctx, r)
	}
}

// History returns a channel's newest 100 messages, oldest first.
func (c *Client) History(ctx context.Context, channel ID) (messages []Message, err error) {
	err = c.do(ctx, request{method: http.MethodGet, path: channelPath(channel) + "/messages?limit=100", result: &messages})
	slices.Reverse(messages)
	return messages, err
}

// Channel looks a channel up.
func (c *Client) Channel(ctx context.Context, id ID) (channel Channel, err error) {
	err = c.do(ctx, request{method: http.MethodGet, path: channelPath(id), result: &channel})
	return channel, err
}

// CreateThread makes a public thread: on a message, unless that is zero.
func (c *Client) CreateThread(ctx context.Context, parent, message ID, name string) (Channel, error) {
	const longestName, aWeekInMinutes = 100, 7 * 24 * 60
	runes := []rune(name)
	body := map[string]any{"name": string(runes[:min(len(runes), longestName)]), "auto_archive_duration": aWeekInMinutes}
	path := channelPath(parent) + "/messages/" + message.String()
	if message == 0 {
		path, body["type"] = channelPath(parent), discordgo.ChannelTypeGuildPublicThread
	}
	var thread Channel
	err := c.do(ctx, request{method: http.MethodPost, path: path + "/threads", body: body, result: &thread})
	if hasCode(err, discordgo.ErrCodeThreadAlreadyCreatedForThisMessage) {
		return c.Channel(ctx, message) // an earlier attempt made it, with the message's id
	}
	return thread, err
}
