package command

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

var channelPattern = regexp.MustCompile(`<#(\d{1,19})>`)

// readChannels reads links to channels of this server that the author can view.
func readChannels(c *call, typed string) (channels []storage.ChannelID, err error) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(channelPattern.ReplaceAllString(typed, " $0 "), ",", " ")) {
		id, _ := strconv.ParseUint(strings.Trim(word, "<#>"), 10, 64)
		channel := storage.ChannelID(id)
		if !channelPattern.MatchString(word) {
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
func ReadPostingChannel(c *call, typed string) (storage.ChannelID, error) {
	if strings.EqualFold(typed, "none") {
		return 0, nil
	}
	channels, err := readChannels(c, typed)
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

func channelsSetting(c *call, s *club.Settings) Setting {
	const most = 25
	return Setting{
		name: "channels", example: "#chess",
		get: func() string {
			return cmp.Or(text.ChannelLinks(s.Channels...), "all")
		},
		set: func(value string) error {
			s.Channels = nil
			if strings.EqualFold(value, "all") {
				return nil
			}
			channels, err := readChannels(c, value)
			for _, channel := range channels {
				access, _ := c.BotIn(channel)
				s.Channels = append(s.Channels, cmp.Or(access.Parent, channel))
			}
			s.Channels = slices.Compact(slices.Sorted(slices.Values(s.Channels)))
			if len(s.Channels) > most {
				return text.Refuse("settings.too_many_channels", "N", most)
			}
			return err
		},
	}
}

func resultsSetting(c *call, s *club.Settings) Setting {
	return Setting{
		name: "results", example: "#results",
		get: func() string { return cmp.Or(text.ChannelLinks(s.Results), "none") },
		set: func(value string) (err error) { s.Results, err = ReadPostingChannel(c, value); return err },
	}
}
