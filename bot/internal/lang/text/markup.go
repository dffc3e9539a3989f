package text

import (
	"strconv"
	"strings"
	"time"

	"chessbot/storage"
)

// Bold stresses a message.
func Bold(m Message) Message { return Join[any]("", "**", m, "**") }

// CodeBlock sets text in a fixed width.
func CodeBlock(s string) Message { return Raw("```\n" + s + "\n```") }

// CodeList sets words as code, separated by commas.
func CodeList(words []string) string { return "`" + strings.Join(words, "`, `") + "`" }

// Inline sets facts side by side.
func Inline(parts ...Message) Message { return Join(" · ", parts...) }

// ChannelLink writes a link that Discord shows as the channel's name.
func ChannelLink(channel storage.ChannelID) string {
	return "<#" + strconv.FormatUint(uint64(channel), 10) + ">"
}

// ChannelLinks links channels, but for the zero one.
func ChannelLinks(channels ...storage.ChannelID) string {
	var links []string
	for _, channel := range channels {
		if channel != 0 {
			links = append(links, ChannelLink(channel))
		}
	}
	return strings.Join(links, " ")
}

// RelativeTime is a time that each reader's app words for them, as "in 3 hours".
func RelativeTime(t time.Time) string { return "<t:" + strconv.FormatInt(t.Unix(), 10) + ":R>" }

// DateTime is a date and time in each reader's own zone.
func DateTime(t time.Time) string { return "<t:" + strconv.FormatInt(t.Unix(), 10) + ":F>" }
