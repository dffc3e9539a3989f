package puzzles

import (
	"cmp"
	"strings"
	"time"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
)

func dailySetting(c *command.Call, s *club.Settings) command.Setting {
	return command.Setting{
		Name: "daily", Example: "#puzzles 09:00",
		Get: func() string {
			if s.Daily == 0 {
				return "none"
			}
			return text.ChannelLinks(s.Daily) + time.Time{}.Add(s.DailyAt).Format(" 15:04 ") + text.Plain(s.DailyZone.String())
		},
		Set: func(value string) error { return setDaily(c, s, value) },
		Effect: func() []text.Message {
			if s.Daily == 0 {
				return nil
			}
			return []text.Message{text.M("settings.next_daily", "Time", text.DateTime(nextDay(*s, c.Wall)))}
		},
	}
}

// setDaily reads a channel, and perhaps a time of day after it.
func setDaily(c *command.Call, s *club.Settings, value string) error {
	typed, at, _ := strings.Cut(strings.Replace(value, ">", "> ", 1), " ")
	channel, err := command.ReadPostingChannel(c, typed)
	if err != nil {
		return err
	}
	hour, rest, err := phrase.ReadHour(phrase.SkipWord(strings.Fields(cmp.Or(strings.TrimSpace(at), "09:00")), "at"), s.Zone)
	switch {
	case err != nil:
		return err
	case len(rest) > 0:
		return text.Refuse("when.bad_time", "Word", text.Quote(strings.TrimSpace(at)))
	}
	changed := channel != s.Daily || hour != phrase.Hour{SinceMidnight: s.DailyAt, Zone: s.DailyZone}
	s.Daily, s.DailyAt, s.DailyZone = channel, hour.SinceMidnight, hour.Zone
	if changed && channel != 0 {
		rescheduleDaily(c.Tx, *s)
	}
	return nil
}

// nextDay returns when the next daily puzzle is due.
func nextDay(s club.Settings, now time.Time) time.Time { return s.DailyZone.Next(s.DailyAt, now) }
