package discord

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/bwmarrin/discordgo"
)

// A Sent is a message of the bot's.
type Sent struct {
	Channel ID
	// ID is zero if Discord did not say.
	ID ID

	// response is the interaction that the message answers. Its token reaches the message wherever that is.
	response *Interaction
}

// Response reports whether the message is an interaction's response. Only this
// Sent can edit a private one, or one in a channel that the bot cannot see.
func (s Sent) Response() bool { return s.response != nil }

func (s Sent) request(method string) request {
	if i := s.response; i != nil {
		return request{method: method, path: "/webhooks/" + i.Application.String() + "/" + i.Token + "/messages/@original",
			interaction: true}
	}
	return request{method: method, path: channelPath(s.Channel) + "/messages/" + s.ID.String()}
}

func channelPath(channel ID) string { return "/channels/" + channel.String() }

// post makes a request of a Post, and once more without its files if Discord refuses it.
func (c *Client) post(ctx context.Context, r request, p Post, body func(Post) any) error {
	r.body, r.files = body(p), p.Files
	err := c.do(ctx, r)
	if len(p.Files) == 0 || p.WithoutFiles == nil || !IsRefusal(err) || refusedWhateverItHolds(err) {
		return err
	}
	c.Log.Warn("sending a message again without its file", "channel", p.Channel, "error", err)
	p.Content, p.Files = p.WithoutFiles(), nil
	r.body, r.files = body(p), nil
	return c.do(ctx, r)
}

// IsUnknownMessage reports whether a request failed because its message is deleted.
func IsUnknownMessage(err error) bool { return hasCode(err, discordgo.ErrCodeUnknownMessage) }

func refusedWhateverItHolds(err error) bool {
	return slices.ContainsFunc([]int{
		discordgo.ErrCodeUnknownChannel, discordgo.ErrCodeUnknownMessage, discordgo.ErrCodeUnknownWebhook, discordgo.ErrCodeMissingAccess,
		discordgo.ErrCodeUnknownInteraction, discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged,
	}, func(code int) bool { return hasCode(err, code) })
}

// Send posts a message in its channel.
func (c *Client) Send(ctx context.Context, p Post) (Sent, error) {
	var message struct {
		ID ID `json:"id"`
	}
	r := request{method: http.MethodPost, path: channelPath(p.Channel) + "/messages", result: &message, patient: p.Owed}
	err := c.post(ctx, r, p, Post.bodyInChannel)
	return Sent{Channel: p.Channel, ID: message.ID}, err
}

// Edit replaces all that a message holds. It pings nobody. Discord rations edits, and what a message is to
// hold may change during a wait, so the edit of a channel's message fails with HeldUp rather than wait.
func (c *Client) Edit(ctx context.Context, message Sent, p Post) error {
	r := message.request(http.MethodPatch)
	r.patient, r.failsIfLimited = p.Owed, !message.Response()
	return c.post(ctx, r, p, Post.bodyOfEdit)
}

// Delete removes a message if it can do so soon.
func (c *Client) Delete(ctx context.Context, message Sent) error {
	ctx, cancel := context.WithTimeout(ctx, callbackTimeout)
	defer cancel()
	return c.do(ctx, message.request(http.MethodDelete))
}

// Discard is Delete where nothing depends on it.
func (c *Client) Discard(ctx context.Context, message Sent) {
	if err := c.Delete(ctx, message); err != nil {
		c.Log.Debug("cannot delete a message", "channel", message.Channel, "error", err)
	}
}

// History returns a page of the messages that follow one in a channel, oldest first. It tries until Discord answers.
func (c *Client) History(ctx context.Context, channel, after ID) ([]Message, error) {
	return c.messages(ctx, channel, fmt.Sprintf("limit=%d&after=%v", HistoryPage, after))
}

// Channel looks a channel up.
func (c *Client) Channel(ctx context.Context, id ID) (channel Channel, err error) {
	err = c.do(ctx, request{method: http.MethodGet, path: channelPath(id), result: &channel})
	return channel, err
}

// CreateThread makes a public thread on a message, or without a message a private one. Only on
// a message can a thread be asked for twice and made once.
func (c *Client) CreateThread(ctx context.Context, parent, message ID, name string) (Channel, error) {
	const longestName, aWeekInMinutes = 100, 7 * 24 * 60
	runes := []rune(name)
	body := map[string]any{"name": string(runes[:min(len(runes), longestName)]), "auto_archive_duration": aWeekInMinutes}
	path := channelPath(parent) + "/messages/" + message.String()
	if message == 0 {
		path, body["type"] = channelPath(parent), discordgo.ChannelTypeGuildPrivateThread
	}
	var thread Channel
	err := c.do(ctx, request{method: http.MethodPost, path: path + "/threads", body: body, result: &thread})
	if hasCode(err, discordgo.ErrCodeThreadAlreadyCreatedForThisMessage) {
		return c.Channel(ctx, message) // An earlier attempt has made the thread, which has the message's id.
	}
	return thread, err
}

// ArchiveThread archives a thread that the bot has made. Any later message there opens it again.
func (c *Client) ArchiveThread(ctx context.Context, thread ID) error {
	return c.do(ctx, request{method: http.MethodPatch, path: channelPath(thread), body: map[string]bool{"archived": true}})
}

// HistoryPage is how many messages Discord gives at once.
const HistoryPage = 100

// NewestMessage returns the id of a channel's newest message, or zero. It tries until Discord answers.
func (c *Client) NewestMessage(ctx context.Context, channel ID) (ID, error) {
	messages, err := c.messages(ctx, channel, "limit=1")
	if len(messages) == 0 {
		return 0, err
	}
	return messages[0].ID, err
}

func (c *Client) messages(ctx context.Context, channel ID, query string) (messages []Message, err error) {
	err = c.do(ctx, request{method: http.MethodGet, path: channelPath(channel) + "/messages?" + query, result: &messages, patient: true})
	slices.SortFunc(messages, func(a, b Message) int { return cmp.Compare(a.ID, b.ID) })
	return messages, err
}
