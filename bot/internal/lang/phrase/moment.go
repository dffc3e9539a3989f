package phrase

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"chessbot/bot/internal/lang/text"
)

// An Hour is a time of day in a zone.
type Hour struct {
	SinceMidnight time.Duration
	Zone          Zone
}

var (
	timePattern      = lazyPattern(`^(\d\d?)(?:[:.]([0-5]\d))? ?(?:([ap])\.?m\.?)?$`)
	abbreviation     = lazyPattern(`^(?:[a-z]{2,4}t|[cemp]t|msk|wib|(?:utc|gmt)[+−-].*|.*/.*)$`)
	timestampPattern = lazyPattern(`^<t:(\d{1,11})(?::\w)?>$`)
	ordinalSuffix    = lazyPattern(`(\d)(?:st|nd|rd|th|\.)( |$)`)
)

func readTime(typed string) (sinceMidnight time.Duration, ok bool) {
	parts := timePattern().FindStringSubmatch(strings.TrimSuffix(typed, ","))
	if parts == nil {
		return 0, false
	}
	hour, _ := strconv.Atoi(parts[1])   // The pattern makes it a number.
	minute, _ := strconv.Atoi(parts[2]) // Without minutes it is zero.
	ok = parts[2] != "" && hour < 24
	if half := parts[3]; half != "" {
		hour, ok = hour%12+12*strings.Index("ap", half), 1 <= hour && hour <= 12
	}
	return time.Duration(hour)*time.Hour + time.Duration(minute)*time.Minute, ok
}

// ReadHour reads a time of day from the first words, and the zone that follows it if one does.
func ReadHour(words []string, usual Zone) (h Hour, rest []string, err error) {
	sinceMidnight, used := longest(words, readTime)
	if used == 0 {
		return h, nil, text.Refuse("when.bad_time", "Word", text.Quote(strings.Join(words[:min(len(words), 2)], " ")))
	}
	h, rest = Hour{sinceMidnight, usual}, words[used:]
	if len(rest) == 0 {
		return h, nil, nil
	}
	if zone, known := ReadZone(rest[0]); known {
		return Hour{sinceMidnight, zone}, rest[1:], nil
	}
	if _, isDay := readDay(strings.ToLower(rest[0])); !isDay && abbreviation().MatchString(strings.ToLower(rest[0])) {
		return h, nil, text.Refuse("when.bad_zone", "Word", text.Quote(rest[0]))
	}
	return h, rest, nil
}

// A dayRule reports whether a date is one that the member can have meant, given today's.
type dayRule func(date, today time.Time) bool

func sameDate(a, b time.Time) bool { return a.Format(time.DateOnly) == b.Format(time.DateOnly) }

func readDay(typed string) (dayRule, bool) {
	typed = ordinalSuffix().ReplaceAllString(strings.ReplaceAll(typed, ",", ""), "$1$2")
	if ahead := slices.Index([]string{"today", "tomorrow"}, typed); ahead >= 0 {
		return func(date, today time.Time) bool { return sameDate(date, today.AddDate(0, 0, ahead)) }, true
	}
	for weekday := range time.Weekday(7) {
		if name := strings.ToLower(weekday.String()); len(typed) >= 3 && strings.HasPrefix(name+"s", typed) {
			return func(date, _ time.Time) bool { return date.Weekday() == weekday }, true
		}
	}
	for _, layout := range []string{"2 January", "2 Jan", "January 2", "Jan 2"} {
		if meant, err := time.Parse(layout, typed); err == nil {
			return func(date, _ time.Time) bool { return date.Month() == meant.Month() && date.Day() == meant.Day() }, true
		}
	}
	for _, layout := range []string{"2006-1-2", "2 January 2006", "2 Jan 2006", "January 2 2006", "Jan 2 2006"} {
		if meant, err := time.Parse(layout, typed); err == nil {
			return func(date, _ time.Time) bool { return sameDate(date, meant) }, true
		}
	}
	return nil, false
}

// daysAhead is how far off a moment may be.
const daysAhead = 366

var errOutOfReach = text.Refuse("when.out_of_reach")

// ReadMoment reads a Discord timestamp from the first words, or a time of day with perhaps a day and a zone.
// It returns the next such moment, and the zone by whose calendar that is.
func ReadMoment(words []string, usual Zone, now time.Time) (at time.Time, zone Zone, rest []string, err error) {
	if parts := timestampPattern().FindStringSubmatch(strings.Join(words[:min(len(words), 1)], "")); parts != nil {
		seconds, _ := strconv.ParseInt(parts[1], 10, 64) // Eleven digits always fit.
		if at = time.Unix(seconds, 0).UTC(); !at.After(now) || at.Sub(now) > daysAhead*day {
			err = errOutOfReach
		}
		return at, usual, words[1:], err
	}
	fits, used := longest(words, readDay)
	hour, rest, err := ReadHour(SkipWord(words[used:], "at"), usual)
	if err != nil {
		return at, zone, nil, err
	}
	if used == 0 { // People put the day last too.
		if fits, used = longest(SkipWord(rest, "on"), readDay); used > 0 {
			rest = SkipWord(rest, "on")[used:]
		}
	}
	at, err = hour.next(fits, now)
	return at, hour.Zone, rest, err
}

// next returns when the hour next comes on a day that fits a rule, or on any day for a nil rule.
func (h Hour) next(fits dayRule, now time.Time) (time.Time, error) {
	const noon = 12 * time.Hour // No change of clocks takes it to another date.
	today, _ := On(now.In(h.Zone.Location()), 0, noon)
	for days := range daysAhead + 1 {
		if fits != nil && !fits(today.AddDate(0, 0, days), today) {
			continue
		}
		switch at, exists := On(today, days, h.SinceMidnight); {
		case !at.After(now):
		case !exists:
			return at, text.Refuse("when.skipped", "Zone", h.Zone.String())
		default:
			return at.UTC(), nil
		}
	}
	return time.Time{}, errOutOfReach
}

// SkipWord drops the first word if it is one of some that say nothing.
func SkipWord(words []string, fillers ...string) []string {
	if len(words) > 0 && slices.Contains(fillers, strings.ToLower(words[0])) {
		return words[1:]
	}
	return words
}
