package phrase

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // The container has no zone files.
)

// A Zone is a time zone by its IANA name, or by its offset as in "UTC-3:30". The zero Zone is UTC. It is stored.
type Zone string

func (z Zone) String() string { return cmp.Or(string(z), "UTC") }

var offsetPattern = lazyPattern(`^(?:UTC|GMT)(?:([+−-])(\d\d?)(?::?([0-5]\d))?)?$`)

// ReadZone reads a zone in any letter case. It takes no abbreviation such as "CET", since those name
// several zones, or one for half of the year.
func ReadZone(word string) (z Zone, known bool) {
	const widestOffset = 14
	if parts := offsetPattern().FindStringSubmatch(strings.ToUpper(word)); parts != nil {
		hours, _ := strconv.Atoi(parts[2]) // Without an offset it is zero.
		minutes := strings.TrimSuffix(":"+cmp.Or(parts[3], "00"), ":00")
		if hours == 0 && minutes == "" {
			return "", true
		}
		return Zone(fmt.Sprint("UTC", strings.Replace(parts[1], "−", "-", 1), hours, minutes)), hours <= widestOffset
	}
	name := nameWord().ReplaceAllStringFunc(strings.ToLower(word), spelled)
	_, err := time.LoadLocation(name)
	return Zone(name), err == nil && strings.Contains(name, "/")
}

var nameWord = lazyPattern(`[a-z]+`)

// irregularWords are those in the zones' names that are not simply capitalised.
var irregularWords = strings.Fields(`au es of US UTC UCT GMT ACT LHI NSW IN McMurdo DumontDUrville ComodRivadavia
	DeNoronha EasterIsland BajaNorte BajaSur`)

func spelled(word string) string {
	if at := slices.IndexFunc(irregularWords, func(known string) bool { return strings.EqualFold(known, word) }); at >= 0 {
		return irregularWords[at]
	}
	return strings.ToUpper(word[:1]) + word[1:]
}

// Location returns the zone's rules.
func (z Zone) Location() *time.Location {
	if parts := offsetPattern().FindStringSubmatch(z.String()); parts != nil {
		offset, _ := time.ParseDuration(parts[1] + cmp.Or(parts[2], "0") + "h" + cmp.Or(parts[3], "0") + "m") // The pattern makes it one.
		return time.FixedZone(z.String(), int(offset.Seconds()))
	}
	if location, err := time.LoadLocation(string(z)); err == nil {
		return location
	}
	return time.UTC // IANA withdraws no name, so only a damaged record comes here.
}

// On returns when the clocks show a time of day, so many days after a moment and in its zone. Of an hour that
// comes twice it returns the first. For one that a change of clocks skips, it returns a moment within an hour
// of that change, and reports false.
func On(moment time.Time, days int, sinceMidnight time.Duration) (at time.Time, exists bool) {
	at = time.Date(moment.Year(), moment.Month(), moment.Day()+days, 0, 0, int(sinceMidnight.Seconds()), 0, moment.Location())
	_, offset := at.Zone()
	_, offsetBefore := at.Add(-day / 2).Zone()
	if earlier := at.Add(time.Duration(offset-offsetBefore) * time.Second); earlier.Before(at) && TimeOfDay(earlier) == sinceMidnight {
		at = earlier
	}
	return at, TimeOfDay(at) == sinceMidnight
}

// TimeOfDay returns what the clocks show at a moment, in its zone.
func TimeOfDay(t time.Time) time.Duration {
	return time.Duration(t.Hour())*time.Hour + time.Duration(t.Minute())*time.Minute + time.Duration(t.Second())*time.Second
}

// Next returns when a time of day next comes in the zone.
func (z Zone) Next(sinceMidnight time.Duration, after time.Time) time.Time {
	for days, today := 0, after.In(z.Location()); ; days++ {
		if at, _ := On(today, days, sinceMidnight); at.After(after) {
			return at.UTC()
		}
	}
}
