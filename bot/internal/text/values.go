package text

import (
	"cmp"
	"strings"
	"time"
	"unicode"
)

// Quote repeats what a member typed as a short code span, in which no markup works.
func Quote(typed string) string {
	const longest = 40
	runes := []rune(strings.ReplaceAll(strings.Join(strings.Fields(typed), " "), "`", "'"))
	if len(runes) > longest {
		runes = append(runes[:longest], '…')
	}
	return "`" + cmp.Or(string(runes), " ") + "`"
}

// Plain writes a member's own text, such as a name, so that Discord finds no markup, mention or link in it.
func Plain(s string) string {
	var b strings.Builder
	for _, r := range strings.Join(strings.Fields(s), " ") {
		switch {
		case unicode.Is(unicode.Bidi_Control, r): // it would turn the rest of the line round
		case r == '@':
			b.WriteString("@\u200b")
		case strings.ContainsRune("\\*_~`|<>[]#-:", r):
			b.WriteString(`\` + string(r))
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// Duration gives a time in the one unit that suits it.
func Duration(d time.Duration) Message {
	const day = 24 * time.Hour
	in := func(key Key, unit time.Duration) Message { return M(key, "N", int64(d.Round(unit)/unit)) }
	switch {
	case d < 90*time.Second:
		return in("time.seconds", time.Second)
	case d < 90*time.Minute:
		return in("time.minutes", time.Minute)
	case d < 2*day:
		return in("time.hours", time.Hour)
	}
	return in("time.days", day)
}
