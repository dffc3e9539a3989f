package tournament

import (
	"cmp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/options"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

// termsReader reads what follows "event new", in any order but for the format and the name.
type termsReader struct {
	event.Terms
	words []string
	now   time.Time
	// game holds the rules, the clock and the rating, as for start.
	game options.Set
	// given has the event's own options that have been read.
	given map[string]bool
}

const day = 24 * time.Hour

func readEventTerms(words []string, settings club.Settings, now time.Time) (event.Terms, error) {
	r := &termsReader{words: words, now: now, given: map[string]bool{}}
	r.Break, r.Zone = time.Minute, settings.Zone
	var err error
	r.words, err = event.ReadFormat(&r.Terms, words)
	for len(r.words) > 0 && err == nil {
		err = r.readOption()
	}
	if err == nil {
		err = r.settle(r.game.WithDefaults(settings.Defaults))
	}
	return r.Terms, err
}

func (r *termsReader) next() (word string) {
	if len(r.words) > 0 {
		word, r.words = strings.ToLower(r.words[0]), r.words[1:]
	}
	return word
}

// span reads the duration that follows an option's word.
func (r *termsReader) span(option string, shortest, longest time.Duration, example string) (length time.Duration, err error) {
	length, r.words, err = event.ReadSpan(option, r.words, shortest, longest, example)
	return length, err
}

func (r *termsReader) readOption() (err error) {
	rest := r.words
	word := r.next()
	slot := cmp.Or(map[string]string{"at": "in", "on": "in"}[word], word)
	if r.given[slot] {
		return text.Refuse("event.twice", "Word", text.Quote(word))
	}
	switch {
	case word == "double" && r.Format.Traits().MayDouble:
		r.Double = true
	case word == "weekly":
		r.Weekly = true
	case word == "break":
		r.Break, err = r.span(word, 0, 14*day, "2m")
	case word == "grace":
		r.Grace, err = r.span(word, 10*time.Second, 14*day, "5m")
	case word == "in":
		var wait time.Duration
		wait, err = r.span(word, 10*time.Second, 365*day, "30m")
		r.Start = r.now.Add(wait).UTC()
	case word == "at" || word == "on":
		r.Start, r.Zone, r.words, err = phrase.ReadMoment(r.words, r.Zone, r.now)
	case word == "name":
		r.Name, r.words = strings.Join(r.words, " "), nil
		if length := utf8.RuneCountInString(r.Name); length == 0 || length > 60 {
			err = text.Refuse("event.bad_name")
		}
	default:
		return r.readGameOption(rest)
	}
	r.given[slot] = true
	return err
}

func (r *termsReader) readGameOption(words []string) error {
	o, rest, err := options.Next(words, nil)
	switch {
	case err != nil && unicode.IsDigit(rune(words[0][0])):
		return err
	case err != nil || o.Meaning == "noclock" || strings.HasPrefix(o.Meaning, "960 ") ||
		o.Slot != options.RulesSlot && o.Slot != options.ClockSlot && o.Slot != options.RatedSlot:
		return text.Refuse("event.bad_option", "Word", text.Quote(words[0]))
	}
	o.Typed, r.words = strings.Join(words[:len(words)-len(rest)], " "), rest
	r.game, err = r.game.With(o)
	return err
}

// settle fills in what was left out. A default clock that does not suit the format is passed over.
func (r *termsReader) settle(game options.Set) error {
	r.Rules, r.Clock, r.Rated = game.Rules, game.Clock, game.Rated
	r.RulesUnasked = !r.game.Has(options.RulesSlot) && r.Rules == club.DefaultRules
	traits := r.Format.Traits()
	switch asked := r.game.Has(options.ClockSlot); {
	case r.Weekly && r.Start.IsZero():
		return text.Refuse("event.weekly_needs_time")
	case asked && traits.Timed && r.Clock.PerMove:
		return text.Refuse("event.arena_clock")
	case !asked && traits.Slow && !r.Clock.PerMove:
		r.Clock = storage.Clock{Time: day, PerMove: true}
	case r.Clock.Time == 0 || traits.Timed && r.Clock.PerMove:
		r.Clock = storage.Clock{Time: 10 * time.Minute, Increment: 5 * time.Second}
	}
	if r.Clock.PerMove {
		r.Format, r.Grace = cmp.Or(traits.WhenSlow, r.Format), cmp.Or(r.Grace, r.Clock.Time)
	} else {
		r.Format = cmp.Or(traits.WhenFast, r.Format)
	}
	r.Grace = cmp.Or(r.Grace, match.FirstMoveTime)
	return nil
}
