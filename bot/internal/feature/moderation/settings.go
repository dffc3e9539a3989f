package moderation

import (
	"cmp"
	"slices"
	"strings"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/lang/text"
)

func channelsSetting(c *command.Call, s *club.Settings) command.Setting {
	const most = 25
	return command.Setting{
		Name: "channels", Example: "#chess",
		Get: func() string {
			return cmp.Or(text.ChannelLinks(s.Channels...), "all")
		},
		Set: func(value string) error {
			s.Channels = nil
			if strings.EqualFold(value, "all") {
				return nil
			}
			channels, err := command.ReadChannels(c, value)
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

func resultsSetting(c *command.Call, s *club.Settings) command.Setting {
	return command.Setting{
		Name: "results", Example: "#results",
		Get: func() string { return cmp.Or(text.ChannelLinks(s.Results), "none") },
		Set: func(value string) (err error) { s.Results, err = command.ReadPostingChannel(c, value); return err },
	}
}
