package command

import (
	"cmp"
	"strconv"
	"strings"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/engine/level"
	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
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
	crowdSlot
	windowSlot
	fenSlot
	slots
)

// options are what a game is started with. The zero value is the defaults.
type options struct {
	club.Terms
	thread, crowd bool
	linked        bool // The position came in a link to a site that plays standard chess.
	given         [slots]option
}

// An option fills one slot.
type option struct {
	slot    slot
	meaning string // the same however it is typed; "bot 3" says more than "bot"
	typed   string // if not as its meaning
	apply   func(*options)
}

func (o option) words() string { return cmp.Or(o.typed, o.meaning) }

// includes reports whether an option says all that another does.
func (o option) includes(other option) bool {
	return strings.HasPrefix(o.meaning+" ", other.meaning+" ")
}

func (o option) quoted() string {
	if _, isMention := parseMention(o.meaning); isMention {
		return o.meaning
	}
	return text.Quote(o.words())
}

var plainOptions = map[string]option{
	"solo":    {opponentSlot, "solo", "", func(o *options) { o.Solo = true }},
	"crowd":   crowdOption,
	"white":   {colourSlot, "white", "", func(o *options) { o.Colour = chess.White }},
	"black":   {colourSlot, "black", "", func(o *options) { o.Colour = chess.Black }},
	"random":  {colourSlot, "random", "", func(o *options) { o.RandomColour = true }},
	"noclock": {clockSlot, "noclock", "", func(o *options) { o.Clock = storage.Clock{} }},
	"rated":   {ratedSlot, "rated", "", func(o *options) { o.Rated = true }},
	"casual":  {ratedSlot, "casual", "", func(o *options) { o.Rated = false }},
	"thread":  {threadSlot, "thread", "", func(o *options) { o.thread = true }},
	"here":    {threadSlot, "here", "", func(o *options) { o.thread = false }},
}

func rulesOption(rules chess.Rules) option {
	return option{slot: rulesSlot, meaning: rules.String(), apply: func(o *options) { o.Rules = rules }}
}

func backRankOption(number int) (option, error) {
	if number < 0 || number >= 960 {
		return option{}, text.Refuse("start.bad_back_rank", "Word", text.Quote(strconv.Itoa(number)))
	}
	return option{slot: rulesSlot, meaning: "960 " + strconv.Itoa(number), apply: func(o *options) {
		o.Rules, o.BackRank = chess.Chess960, chess.Chess960.Start(uint(number)).FEN()
	}}, nil
}

func opponentOption(meaning string, seat storage.Seat) option {
	return option{slot: opponentSlot, meaning: meaning, apply: func(o *options) { o.Opponent = seat }}
}

func memberOption(member storage.UserID, user User) option {
	return opponentOption("<@"+strconv.FormatUint(uint64(member), 10)+">", storage.Seat{
		State: storage.Invited, Member: member, Name: user.Name, Username: user.Username,
	})
}

var anyComputer = opponentOption("bot", storage.Seat{State: storage.Computer, Level: int(level.Default)})

func levelOption(n int) (option, error) {
	if level.Level(n) < level.Min || level.Level(n) > level.Max {
		return option{}, text.Refuse("start.bad_level", "Word", text.Quote(strconv.Itoa(n)))
	}
	return opponentOption("bot "+strconv.Itoa(n), storage.Seat{State: storage.Computer, Level: n}), nil
}

func fenOption(pasted string) (option, error) {
	fen := phrase.FEN(pasted)
	switch {
	case fen == "" && phrase.IsLink(pasted):
		return option{}, text.Refuse("fen.not_in_link", "Word", text.Quote(pasted))
	case fen == "":
		return option{}, text.Refuse("fen.missing")
	}
	return option{slot: fenSlot, meaning: fen, typed: "fen", apply: func(o *options) { o.FEN, o.linked = fen, phrase.IsLink(pasted) }}, nil
}

// with returns the options with one more, or the refusal that names what it conflicts with.
func (o options) with(next option) (options, error) {
	conflict := func(a, b option) (options, error) {
		return options{}, text.Refuse("start.conflict", "First", a.quoted(), "Second", b.quoted())
	}
	switch earlier := o.given[next.slot]; {
	case earlier.includes(next):
		return o, nil
	case o.has(next.slot) && !next.includes(earlier):
		return conflict(earlier, next)
	}
	o.given[next.slot] = next
	next.apply(&o)
	switch rated := o.given[ratedSlot]; {
	case o.Rated && (o.Solo || o.Opponent.State == storage.Computer):
		return conflict(rated, o.given[opponentSlot])
	case o.Rated && o.has(fenSlot):
		return conflict(rated, o.given[fenSlot])
	case o.Rated && o.given[clockSlot].meaning == "noclock":
		return conflict(rated, o.given[clockSlot])
	case o.crowd && o.Rated:
		return conflict(o.given[crowdSlot], rated)
	case o.crowd && o.Solo:
		return conflict(o.given[crowdSlot], o.given[opponentSlot])
	case o.crowd && o.Clock.Time > 0:
		return conflict(o.given[crowdSlot], o.given[clockSlot])
	case o.BackRank != "" && o.has(fenSlot):
		return conflict(o.given[rulesSlot], o.given[fenSlot])
	}
	return o, nil
}

func combine(all []option) (o options, err error) {
	for i := 0; i < len(all) && err == nil; i++ {
		o, err = o.with(all[i])
	}
	return o, err
}

func (o options) has(s slot) bool { return o.given[s].meaning != "" }

// withDefaults adds those of a server's defaults that agree with what was given.
func (o options) withDefaults(defaults string) options {
	all, _ := readOptions(strings.Fields(defaults), nil) // they were checked when they were set
	for _, next := range all {
		if more, err := o.with(next); err == nil && !o.has(next.slot) {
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
	for _, word := range []string{keyword(c, "colour"), switchWord(c, "rated", "casual"), switchWord(c, "thread", "here"), switchWord(c, "solo", ""), switchWord(c, "crowd", "")} {
		if o, given := plainOptions[word]; given {
			add(o, nil)
		}
	}
	if clock := keyword(c, "clock"); clock != "" {
		add(wholeClock(clock))
	}
	if window, given := c.args["votes"].(string); given {
		o, _, failure := windowOption([]string{window})
		add(o, failure)
	}
	if n, given := c.args["computer"].(int); given {
		add(levelOption(n))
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
