package command

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/lang/text"
)

// A Setting is one setting or preference.
type Setting struct {
	Name string
	// Choices is nil for free text.
	Choices []string
	Example string
	Get     func() string
	Set     func(value string) error
	// Effect, if it is set, says what follows from a change.
	Effect func() []text.Message
}

// Toggle is a setting with two values, of which the second sets the field.
func Toggle(name, usual, other string, field *bool) Setting {
	return Setting{
		Name: name, Choices: []string{usual, other}, Example: other,
		Get: func() string { return map[bool]string{false: usual, true: other}[*field] },
		Set: func(value string) error { *field = value == other; return nil },
	}
}

// ValidPrefix reports whether a prefix can be typed, and quoted in a code span.
func ValidPrefix(prefix string) bool {
	return prefix != "" && utf8.RuneCountInString(prefix) <= 5 && !strings.ContainsFunc(prefix, func(r rune) bool {
		return r == '`' || r == '\\' || unicode.IsSpace(r) || !unicode.IsGraphic(r)
	})
}

// A SettingOf returns one of a server's settings, which reads and changes the record given. With a nil Call
// only its Name may be used.
type SettingOf func(*Call, *club.Settings) Setting
