package text

import (
	"cmp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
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
		case unicode.Is(unicode.Bidi_Control, r): // It would turn the rest of the line round.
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

// Clipped is Plain, cut to so many characters. Escaping may double a text's length.
func Clipped(s string, longest int) string {
	runes := []rune(s)
	for runes = runes[:min(len(runes), longest+1)]; utf8.RuneCountInString(Plain(s)) > longest; {
		runes = runes[:len(runes)-1]
		s = string(runes) + "…"
	}
	return Plain(s)
}

// Column cuts or pads a member's text to a width, for a code block.
func Column(s string, columns int) string {
	var b strings.Builder
	for _, r := range strings.ReplaceAll(s, "`", "'") {
		wide := 1
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			wide = 2
		}
		if wide > columns {
			break
		}
		if unicode.IsGraphic(r) {
			b.WriteRune(r)
			columns -= wide
		}
	}
	return b.String() + strings.Repeat(" ", columns)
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

// Exact gives a time to the second, in as few units as that takes.
func Exact(d time.Duration) Message {
	const day = 24 * time.Hour
	for _, unit := range []struct {
		key         Key
		size, least time.Duration
	}{{"time.days", day, 2 * day}, {"time.hours", time.Hour, 2 * time.Hour}, {"time.minutes", time.Minute, time.Minute}} {
		if d >= unit.least && d%unit.size == 0 {
			return M(unit.key, "N", int64(d/unit.size))
		}
	}
	seconds := M("time.seconds", "N", int64(d%time.Minute/time.Second))
	if d < time.Minute {
		return seconds
	}
	return Join(" ", Exact(d.Truncate(time.Minute)), seconds)
}
