package command

import (
	"regexp"
	"strconv"
	"strings"

	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

// ChannelPattern matches a link to a channel.
var ChannelPattern = regexp.MustCompile(`<#(\d{1,19})>`)

// ReadChannels reads links to channels of this server that the author can view.
func ReadChannels(c *Call, typed string) (channels []storage.ChannelID, err error) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(ChannelPattern.ReplaceAllString(typed, " $0 "), ",", " ")) {
		id, _ := strconv.ParseUint(strings.Trim(word, "<#>"), 10, 64)
		channel := storage.ChannelID(id)
		if !ChannelPattern.MatchString(word) {
			return nil, text.Refuse("settings.not_a_channel", "Word", text.Quote(word))
		}
		if _, here := c.BotIn(channel); !here || !c.Member.CanView(channel, false) {
			return nil, text.Refuse("settings.foreign_channel")
		}
		channels = append(channels, channel)
	}
	return channels, nil
}

// ReadPostingChannel reads one channel that the bot is to post in, or "none".
func ReadPostingChannel(c *Call, typed string) (storage.ChannelID, error) {
	if strings.EqualFold(typed, "none") {
		return 0, nil
	}
	channels, err := ReadChannels(c, typed)
	if err != nil {
		return 0, err
	}
	if len(channels) != 1 {
		return 0, text.Refuse("settings.one_channel")
	}
	access, _ := c.BotIn(channels[0])
	if access.NoMessages {
		return 0, text.Refuse("settings.takes_no_messages", "Channel", text.ChannelLinks(channels...))
	}
	if access.CannotSend {
		return 0, text.Refuse("settings.cannot_post", "Channel", text.ChannelLinks(channels...))
	}
	return channels[0], nil
}
