package command

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"chessbot/bot/internal/engine"
	"chessbot/bot/internal/text"
	"chessbot/chess"
	"chessbot/storage"
)

// A slot is one thing that the options of start decide.
type slot int

const (
	opponentSlot slot = iota
	colourSlot
	rulesSlot
	clockSlot
	ratedSlot
	threadSlot
	fenSlot
	slots
)

// options are what a game is started with. The zero value is the defaults.
type options struct {
	given [slots]string // the words that filled each slot

	opponent storage.Seat // without a State for an open seat
	solo     bool
	colour   chess.Color
	random   bool
	rules    chess.Rules
	clock    storage.Clock
	rated    bool
	thread   bool
	fen      string
	rematch  bool
}

// An option fills one slot.
type option struct {
	slot  slot
	words string
	apply func(*options)
}

var plainOptions = map[string]option{
	"solo":    {opponentSlot, "", func(o *options) { o.solo = true }},
	"white":   {colourSlot, "", func(o *options) { o.colour = chess.White }},
	"black":   {colourSlot, "", func(o *options) { o.colour = chess.Black }},
	"random":  {colourSlot, "", func(o *options) { o.random = true }},
	"noclock": {clockSlot, "", func(o *options) { o.clock = storage.Clock{} }},
	"rated":   {ratedSlot, "", func(o *options) { o.rated = true }},
	"casual":  {ratedSlot, "", func(o *options) { o.rated = false }},
	"thread":  {threadSlot, "", func(o *options) { o.thread = true }},
	"here":    {threadSlot, "", func(o *options) { o.thread = false }},
}

// with returns the options with one more, or the refusal that names what it conflicts with.
func (o options) with(next option) (options, error) {
	conflict := func(a, b string) (options, error) {
		return options{}, refuse("start.conflict", "First", quoteOption(a), "Second", quoteOption(b))
	}
	// "bot 3" says more about a plain "bot", and does not contradict it.
	if earlier := o.given[next.slot]; earlier != "" && earlier != next.words && (earlier != "bot" || !strings.HasPrefix(next.words, "bot ")) {
		return conflict(earlier, next.words)
	}
	o.given[next.slot] = next.words
	next.apply(&o)
	switch {
	case o.rated && (o.solo || o.opponent.State == storage.Computer):
		return conflict("rated", o.given[opponentSlot])
	case o.rated && o.given[fenSlot] != "":
		return conflict("rated", "fen")
	case o.rated && o.given[clockSlot] == "noclock":
		return conflict("rated", "noclock")
	case o.needsEngine() && o.given[rulesSlot] != "" && o.rules == chess.Capture:
		return options{}, refuse("start.engine_rules", "Level", o.opponent.Level)
	}
	return o, nil
}

func (o options) needsEngine() bool { return engine.Level(o.opponent.Level) > engine.MaxBuiltIn }

func quoteOption(words string) string {
	if _, isMention := parseMention(words); isMention {
		return words
	}
	return text.Quote(words)
}

// parseOptions reads options in any order.
func (c *call) parseOptions(words []string) (o options, err error) {
	for len(words) > 0 && err == nil {
		var next option
		if next, words, err = c.nextOption(words); err == nil {
			o, err = o.with(next)
		}
	}
	return o, err
}

// withDefaults adds those of the server's defaults that agree with what was typed.
func (c *call) withDefaults(o options) options {
	for words := strings.Fields(c.settings.Defaults); len(words) > 0; {
		next, rest, err := c.nextOption(words)
		if err != nil {
			break // they were checked when they were set
		}
		if more, err := o.with(next); err == nil && o.given[next.slot] == "" {
			o = more
		}
		words = rest
	}
	return o
}

func (c *call) nextOption(words []string) (next option, rest []string, err error) {
	word, rest := strings.ToLower(words[0]), words[1:]
	member, isMention := parseMention(word)
	var rules chess.Rules
	switch plain, isPlain := plainOptions[word]; {
	case isPlain:
		plain.words = word
		return plain, rest, nil
	case rules.UnmarshalText([]byte(word)) == nil:
		return option{rulesSlot, rules.String(), func(o *options) { o.rules = rules }}, rest, nil
	case word == "fen":
		return fenOption(rest)
	case word == "bot" || isMention && c.Mentioned[member].Self:
		return computerOption(rest)
	case isMention:
		seat := storage.Seat{State: storage.Invited, Member: member, Name: c.Mentioned[member].Name}
		return option{opponentSlot, strings.Replace(word, "!", "", 1), func(o *options) { o.opponent = seat }}, rest, nil
	case strings.HasPrefix(word, "@") && word != "@everyone" && word != "@here":
		return option{}, nil, refuse("start.unknown_member", "Word", text.Quote(words[0]))
	case '0' <= word[0] && word[0] <= '9' && !strings.Contains(word, "/"):
		return clockOption(word, rest)
	}
	return option{}, nil, c.unknownArgument(words[0])
}

func fenOption(words []string) (option, []string, error) {
	// The fen command gives it in backticks, and they get copied with it.
	fen := strings.Trim(strings.Join(words, " "), "`\"“” ")
	if fen == "" {
		return option{}, nil, refuse("fen.missing")
	}
	return option{fenSlot, "fen", func(o *options) { o.fen = fen }}, nil, nil
}

func computerOption(rest []string) (option, []string, error) {
	level, words := int(engine.DefaultLevel), "bot"
	if len(rest) > 0 && rest[0] != chess.Chess960.String() {
		if n, err := strconv.Atoi(rest[0]); err == nil {
			if engine.Level(n) < engine.MinLevel || engine.Level(n) > engine.MaxLevel {
				return option{}, nil, refuse("start.bad_level", "Word", text.Quote(rest[0]))
			}
			level, words, rest = n, "bot "+rest[0], rest[1:]
		}
	}
	return option{opponentSlot, words, func(o *options) { o.opponent = storage.Seat{State: storage.Computer, Level: level} }}, rest, nil
}

var clockPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\d{1,7}(?:\.\d{1,3})?)(?:([hd])|([smh]?)\+(\d{1,7})s?)$`)
})

func clockOption(word string, rest []string) (option, []string, error) {
	if len(rest) >= 2 && rest[0] == "+" { // "10 + 5"
		word, rest = word+"+"+rest[1], rest[2:]
	}
	const shortest, longest = 10 * time.Second, 14 * 24 * time.Hour
	bad := refuse("start.bad_clock", "Word", text.Quote(word))
	parts := clockPattern().FindStringSubmatch(word)
	if parts == nil {
		return option{}, nil, bad
	}
	number, _ := strconv.ParseFloat(parts[1], 64)
	seconds := number * map[string]float64{"s": 1, "m": 60, "": 60, "h": 3600, "d": 86400}[parts[2]+parts[3]]
	increment, _ := strconv.Atoi(parts[4])
	if seconds < shortest.Seconds() || max(seconds, float64(increment)) > longest.Seconds() {
		return option{}, nil, bad
	}
	clock := storage.Clock{Time: time.Duration(seconds+0.5) * time.Second, Increment: time.Duration(increment) * time.Second, PerMove: parts[2] != ""}
	return option{clockSlot, word, func(o *options) { o.clock = clock }}, rest, nil
}
