package command

import (
	"cmp"
	"strconv"
	"strings"

	"chessbot/bot/internal/club"
	"chessbot/bot/internal/engine"
	"chessbot/bot/internal/text"
	"chessbot/bot/internal/view"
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
	club.Terms
	thread bool
	given  [slots]string // the words that filled each slot
}

// An option fills one slot.
type option struct {
	slot  slot
	words string
	apply func(*options)
}

var plainOptions = map[string]option{
	"solo":    {opponentSlot, "solo", func(o *options) { o.Solo = true }},
	"white":   {colourSlot, "white", func(o *options) { o.Colour = chess.White }},
	"black":   {colourSlot, "black", func(o *options) { o.Colour = chess.Black }},
	"random":  {colourSlot, "random", func(o *options) { o.RandomColour = true }},
	"noclock": {clockSlot, "noclock", func(o *options) { o.Clock = storage.Clock{} }},
	"rated":   {ratedSlot, "rated", func(o *options) { o.Rated = true }},
	"casual":  {ratedSlot, "casual", func(o *options) { o.Rated = false }},
	"thread":  {threadSlot, "thread", func(o *options) { o.thread = true }},
	"here":    {threadSlot, "here", func(o *options) { o.thread = false }},
}

func rulesOption(rules chess.Rules) option {
	return option{rulesSlot, rules.String(), func(o *options) { o.Rules = rules }}
}

func memberOption(member storage.UserID, user User) option {
	seat := storage.Seat{State: storage.Invited, Member: member, Name: user.Name}
	return option{opponentSlot, "<@" + strconv.FormatUint(uint64(member), 10) + ">", func(o *options) { o.Opponent = seat }}
}

var anyComputer = option{opponentSlot, "bot", func(o *options) {
	o.Opponent = storage.Seat{State: storage.Computer, Level: int(engine.DefaultLevel)}
}}

func levelOption(level int) (option, error) {
	if engine.Level(level) < engine.MinLevel || engine.Level(level) > engine.MaxLevel {
		return option{}, view.Refuse("start.bad_level", "Word", text.Quote(strconv.Itoa(level)))
	}
	return option{opponentSlot, "bot " + strconv.Itoa(level), func(o *options) { o.Opponent = storage.Seat{State: storage.Computer, Level: level} }}, nil
}

func fenOption(typed string) (option, error) {
	// The fen command gives it in backticks, and they get copied with it.
	fen := strings.Trim(typed, "`\"“” ")
	if fen == "" {
		return option{}, view.Refuse("fen.missing")
	}
	return option{fenSlot, "fen", func(o *options) { o.FEN = fen }}, nil
}

// with returns the options with one more, or the refusal that names what it conflicts with.
func (o options) with(next option) (options, error) {
	conflict := func(a, b string) (options, error) {
		return options{}, view.Refuse("start.conflict", "First", quoteOption(a), "Second", quoteOption(b))
	}
	// "bot 3" says more about a plain "bot", and does not contradict it.
	if earlier := o.given[next.slot]; earlier != "" && earlier != next.words && (earlier != "bot" || !strings.HasPrefix(next.words, "bot ")) {
		return conflict(earlier, next.words)
	}
	o.given[next.slot] = next.words
	next.apply(&o)
	switch {
	case o.Rated && (o.Solo || o.Opponent.State == storage.Computer):
		return conflict("rated", o.given[opponentSlot])
	case o.Rated && o.given[fenSlot] != "":
		return conflict("rated", "fen")
	case o.Rated && o.given[clockSlot] == "noclock":
		return conflict("rated", "noclock")
	case o.needsEngine() && o.given[rulesSlot] != "" && o.Rules == chess.Capture:
		return options{}, view.Refuse("start.engine_rules", "Level", o.Opponent.Level)
	}
	return o, nil
}

func combine(all []option) (o options, err error) {
	for i := 0; i < len(all) && err == nil; i++ {
		o, err = o.with(all[i])
	}
	return o, err
}

func (o options) needsEngine() bool { return engine.Level(o.Opponent.Level) > engine.MaxBuiltIn }

func quoteOption(words string) string {
	if _, isMention := parseMention(words); isMention {
		return words
	}
	return text.Quote(words)
}

// withDefaults adds those of a server's defaults that agree with what was given.
func (o options) withDefaults(defaults string) options {
	all, _ := readOptions(strings.Fields(defaults), nil) // they were checked when they were set
	for _, next := range all {
		if more, err := o.with(next); err == nil && o.given[next.slot] == "" {
			o = more
		}
	}
	return o
}

func givenOptions(c *call) (options, error) {
	read := func() ([]option, error) { return readOptions(c.words, c.Mentioned) }
	if c.Slash != "" {
		read = func() ([]option, error) { return slashOptions(c) }
	}
	all, err := read()
	if err != nil {
		return options{}, err
	}
	return combine(all)
}

// slashOptions are those of a slash command, each of which has its own field.
func slashOptions(c *call) (all []option, err error) {
	add := func(o option, failure error) {
		all, err = append(all, o), cmp.Or(err, failure)
	}
	switch member := arg[storage.UserID](c, "opponent"); {
	case c.Mentioned[member].Self:
		add(anyComputer, nil)
	case member != 0:
		add(memberOption(member, c.Mentioned[member]), nil)
	}
	var rules chess.Rules
	if rules.UnmarshalText([]byte(arg[string](c, "rules"))) == nil {
		add(rulesOption(rules), nil)
	}
	for _, word := range []string{keyword(c, "colour"), switchWord(c, "rated", "casual"), switchWord(c, "thread", "here"), switchWord(c, "solo", "")} {
		if o, given := plainOptions[word]; given {
			add(o, nil)
		}
	}
	if clock := keyword(c, "clock"); clock != "" {
		add(wholeClock(clock))
	}
	if level, given := c.args["computer"].(int); given {
		add(levelOption(level))
	}
	if fen, given := c.args["fen"].(string); given {
		add(fenOption(fen))
	}
	return all, err
}

// switchWord returns the option that a Flag stands for: its name, the opposite, or none.
func switchWord(c *call, flag ParamName, opposite string) string {
	switch on, given := c.args[flag].(bool); {
	case on:
		return string(flag)
	case given:
		return opposite
	}
	return ""
}
