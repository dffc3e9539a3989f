package phrase

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

const day = 24 * time.Hour

var units = map[string]time.Duration{}

func init() {
	for unit, names := range map[time.Duration]string{
		time.Second: "s sec secs second seconds", time.Minute: "m min mins minute minutes",
		time.Hour: "h hr hrs hour hours", day: "d day days", 7 * day: "w week weeks",
	} {
		for name := range strings.FieldsSeq(names) {
			units[text.InEnglish(name)] = unit
		}
	}
}

const amount = `(\d{1,7}(?:\.\d{1,3})?) ?(\pL*)`

var (
	durationPattern = lazyPattern(`^` + amount + `$`)
	clockPattern    = lazyPattern(`^` + amount + `(?: ?[+|] ?(\d{1,7}) ?(?:s|sec|초)?| (\d{1,2}))?$`)
	// Normalising has made "1⁄2" of "½", and "21⁄2" of "2½".
	fractions = strings.NewReplacer("1⁄2", ".5", "1⁄4", ".25", "3⁄4", ".75")
)

func span(number string, unit time.Duration) time.Duration {
	const ages = 10 * 365 * day // This is beyond every limit, and safe from overflow.
	value, _ := strconv.ParseFloat(number, 64)
	return time.Duration(min(value*float64(unit), float64(ages))).Round(time.Second)
}

// longest reads as many of the first words as make one thing, and returns how many that is.
func longest[T any](words []string, read func(string) (T, bool)) (value T, used int) {
	const most = 5 // The longest is "10 min + 5 s".
	for used = min(len(words), most); used > 0; used-- {
		if value, ok := read(decimal(strings.ToLower(strings.Join(words[:used], " ")))); ok {
			return value, used
		}
	}
	return value, 0
}

func decimal(text string) string {
	if rest, half := strings.CutPrefix(text, "1/2"); half {
		text = ".5" + rest
	}
	text = fractions.Replace(text)
	if strings.HasPrefix(text, ".") {
		return "0" + text
	}
	return text
}

// Duration reads one, such as "45m" or "3 days", from the first words. It uses none if there is none.
func Duration(words []string) (d time.Duration, used int) {
	return longest(words, func(typed string) (time.Duration, bool) {
		if parts := durationPattern().FindStringSubmatch(typed); parts != nil && units[text.InEnglish(parts[2])] != 0 {
			return span(parts[1], units[text.InEnglish(parts[2])]), true
		}
		d, err := time.ParseDuration(typed) // This reads "1h30m".
		return d.Round(time.Second), err == nil && d > 0
	})
}

// Clock reads one, such as "10+5", "3|2", "5 0", "10 min" or "3 days", as Duration does.
// Hours and days are for each move, unless they have an increment.
func Clock(words []string) (clock storage.Clock, used int) {
	return longest(words, func(typed string) (storage.Clock, bool) {
		parts := clockPattern().FindStringSubmatch(typed)
		if parts == nil {
			return storage.Clock{}, false
		}
		name, increment := parts[2], parts[3]+parts[4]
		unit, known := units[text.InEnglish(name)]
		switch {
		case name != "" && (!known || parts[4] != ""), name == "" && increment == "", unit >= day && increment != "":
			return storage.Clock{}, false
		}
		return storage.Clock{
			Time: span(parts[1], cmp.Or(unit, time.Minute)), Increment: span(increment, time.Second),
			PerMove: unit >= time.Hour && increment == "",
		}, true
	})
}

// Span reads a text that is a duration and nothing else, and reports whether it lies within limits.
func Span(typed string, shortest, longest time.Duration) (length time.Duration, fits bool) {
	words := strings.Fields(typed)
	length, used := Duration(words)
	return length, used > 0 && used == len(words) && shortest <= length && length <= longest
}

// OwnNumber reads a number from the first word, unless a clock needs it: "3 5 0" begins with one, and "5 0"
// does not. Nor does "960", which names a rule set.
func OwnNumber(words []string) (n int, found bool) {
	if len(words) == 0 || new(chess.Rules).UnmarshalText([]byte(words[0])) == nil {
		return 0, false
	}
	n, err := strconv.Atoi(words[0])
	_, asClock := Clock(words)
	_, clockAfter := Clock(words[1:])
	return n, err == nil && (asClock == 0 || clockAfter > 0)
}
