package text

import (
	"cmp"
	"strings"
	"time"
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

// Duration gives a time in the one unit that suits it.
func Duration(d time.Duration) Message {
	const day = 24 * time.Hour
	in := func(key string, unit time.Duration) Message { return M(key, "N", int64(d.Round(unit)/unit)) }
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
