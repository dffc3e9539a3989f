package options

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/engine/level"
	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

// A slot is one thing that the options of start decide.
type slot int

// These are the slots. A server's defaults are stored in this order, so the position must stay last.
const (
	OpponentSlot slot = iota
	colourSlot
	RulesSlot
	ClockSlot
	RatedSlot
	threadSlot
	crowdSlot
	WindowSlot
	oddsSlot
	blindfoldSlot
	FenSlot
	slots
)

// Set are what a game is started with. The zero value is the defaults.
type Set struct {
	club.Terms
	Thread, Crowd bool
	Linked        bool // The position came in a link to a site that plays standard chess.
	Given         [slots]Option
}

// An Option fills one slot.
type Option struct {
	Slot slot
	// Meaning is the same however it is typed; "bot 3" says more than "bot".
	Meaning string
	// Typed is set if the option was not typed as its Meaning.
	Typed string
	Apply func(*Set)
}

// Words returns the option as it was typed.
func (o Option) Words() string { return cmp.Or(o.Typed, o.Meaning) }

// includes reports whether an option says all that another does.
func (o Option) includes(other Option) bool {
	return strings.HasPrefix(o.Meaning+" ", other.Meaning+" ")
}

func (o Option) quoted() string {
	if _, isMention := command.ParseMention(o.Meaning); isMention {
		return o.Meaning
	}
	return text.Quote(o.Words())
}

var plainOptions = map[string]Option{
	"solo":      {OpponentSlot, "solo", "", func(o *Set) { o.Solo = true }},
	"crowd":     crowdOption,
	"blindfold": {blindfoldSlot, "blindfold", "", func(o *Set) { o.Blindfold = true }},
	"white":     {colourSlot, "white", "", func(o *Set) { o.Colour = chess.White }},
	"black":     {colourSlot, "black", "", func(o *Set) { o.Colour = chess.Black }},
	"random":    {colourSlot, "random", "", func(o *Set) { o.RandomColour = true }},
	"noclock":   {ClockSlot, "noclock", "", func(o *Set) { o.Clock = storage.Clock{} }},
	"rated":     {RatedSlot, "rated", "", func(o *Set) { o.Rated = true }},
	"casual":    {RatedSlot, "casual", "", func(o *Set) { o.Rated = false }},
	"thread":    {threadSlot, "thread", "", func(o *Set) { o.Thread = true }},
	"here":      {threadSlot, "here", "", func(o *Set) { o.Thread = false }},
}

// RulesOption returns the option that names a rule set.
func RulesOption(rules chess.Rules) Option {
	return Option{Slot: RulesSlot, Meaning: rules.String(), Apply: func(o *Set) { o.Rules = rules }}
}

func backRankOption(number int) (Option, error) {
	if number < 0 || number >= 960 {
		return Option{}, text.Refuse("start.bad_back_rank", "Word", text.Quote(strconv.Itoa(number)))
	}
	return Option{Slot: RulesSlot, Meaning: "960 " + strconv.Itoa(number), Apply: func(o *Set) {
		o.Rules, o.BackRank = chess.Chess960, chess.Chess960.Start(uint(number)).FEN()
	}}, nil
}

func opponentOption(meaning string, seat storage.Seat) Option {
	return Option{Slot: OpponentSlot, Meaning: meaning, Apply: func(o *Set) { o.Opponent = seat }}
}

func memberOption(member storage.UserID, user command.User) Option {
	return opponentOption("<@"+strconv.FormatUint(uint64(member), 10)+">", storage.Seat{
		State: storage.Invited, Member: member, Name: user.Name, Username: user.Username,
	})
}

// AnyComputer is the computer at its usual strength.
var AnyComputer = opponentOption("bot", storage.Seat{State: storage.Computer, Level: int(level.Default)})

func levelOption(number int) (Option, error) {
	l, offered := level.Of(number)
	if !offered {
		return Option{}, text.Refuse("start.bad_level", "Word", text.Quote(strconv.Itoa(number)))
	}
	return opponentOption(fmt.Sprint("bot ", l), storage.Seat{State: storage.Computer, Level: int(l)}), nil
}

func fenOption(pasted string) (Option, error) {
	fen := phrase.FEN(pasted)
	switch {
	case fen == "" && phrase.IsLink(pasted):
		return Option{}, text.Refuse("fen.not_in_link", "Word", text.Quote(pasted))
	case fen == "":
		return Option{}, text.Refuse("fen.missing")
	}
	return Option{Slot: FenSlot, Meaning: fen, Typed: "fen", Apply: func(o *Set) { o.FEN, o.Linked = fen, phrase.IsLink(pasted) }}, nil
}

// With returns the options with one more, or the refusal that names what it conflicts with.
func (o Set) With(next Option) (Set, error) {
	conflict := func(a, b Option) (Set, error) {
		return Set{}, text.Refuse("start.conflict", "First", a.quoted(), "Second", b.quoted())
	}
	switch earlier := o.Given[next.Slot]; {
	case earlier.includes(next):
		return o, nil
	case o.Has(next.Slot) && !next.includes(earlier):
		return conflict(earlier, next)
	}
	o.Given[next.Slot] = next
	next.Apply(&o)
	for _, c := range conflicts {
		if c.holds(o) {
			return conflict(o.Given[c.first], o.Given[c.second])
		}
	}
	return o, nil
}

// conflicts lists the options that cannot go together.
var conflicts = []struct {
	first, second slot
	holds         func(Set) bool
}{
	{RatedSlot, OpponentSlot, func(o Set) bool { return o.Rated && (o.Solo || o.Opponent.State == storage.Computer) }},
	{RatedSlot, FenSlot, func(o Set) bool { return o.Rated && o.Has(FenSlot) }},
	{RatedSlot, ClockSlot, func(o Set) bool { return o.Rated && o.Given[ClockSlot].Meaning == "noclock" }},
	{RatedSlot, oddsSlot, func(o Set) bool { return o.Rated && o.Odds != 0 }},
	{crowdSlot, RatedSlot, func(o Set) bool { return o.Crowd && o.Rated }},
	{crowdSlot, OpponentSlot, func(o Set) bool { return o.Crowd && o.Solo }},
	{crowdSlot, ClockSlot, func(o Set) bool { return o.Crowd && o.Clock.Time > 0 }},
	{RulesSlot, FenSlot, func(o Set) bool { return o.BackRank != "" && o.Has(FenSlot) }},
	{oddsSlot, FenSlot, func(o Set) bool { return o.Odds != 0 && o.Has(FenSlot) }},
	{oddsSlot, RulesSlot, func(o Set) bool { return o.Odds != 0 && (o.Rules.Traits().Shuffled || o.Rules.Traits().LosingWins) }},
	// Voters need to see what they vote on, and nobody could learn a back rank that was drawn by lot.
	{blindfoldSlot, crowdSlot, func(o Set) bool { return o.Blindfold && o.Crowd }},
	{blindfoldSlot, RulesSlot, func(o Set) bool { return o.Blindfold && o.Rules.Traits().Shuffled }},
}

// oddsOption reads the piece that is given.
func oddsOption(word string) (Option, error) {
	for _, role := range oddsRoles {
		if strings.EqualFold(text.InEnglish(word), role.String()) {
			return Option{Slot: oddsSlot, Meaning: "odds " + role.String(), Apply: func(o *Set) { o.Odds = role }}, nil
		}
	}
	return Option{}, text.Refuse("start.bad_odds", "Word", text.Quote(strings.TrimSpace("odds "+word)))
}

var oddsRoles = []chess.Role{chess.Queen, chess.Rook, chess.Knight, chess.Pawn}

// Combine puts options together, or refuses the first two that conflict.
func Combine(all []Option) (o Set, err error) {
	for i := 0; i < len(all) && err == nil; i++ {
		o, err = o.With(all[i])
	}
	return o, err
}

// Has reports whether an option fills a slot.
func (o Set) Has(s slot) bool { return o.Given[s].Meaning != "" }

// WithDefaults adds those of a server's defaults that agree with what was given.
func (o Set) WithDefaults(defaults string) Set {
	all, _ := Read(strings.Fields(defaults), nil) // They were checked when they were set.
	for _, next := range all {
		if more, err := o.With(next); err == nil && !o.Has(next.Slot) {
			o = more
		}
	}
	return o
}

// Given returns the options of a command, whether it is typed or a slash command.
func Given(c *command.Call) (Set, error) {
	read := func() ([]Option, error) { return Read(c.Words, c.Mentioned) }
	if c.Slash != "" {
		read = func() ([]Option, error) { return slashOptions(c) }
	}
	all, err := read()
	if err != nil {
		return Set{}, err
	}
	return Combine(all)
}

// slashOptions are those of a slash command, each of which has its own field.
func slashOptions(c *command.Call) (all []Option, err error) {
	add := func(o Option, failure error) {
		all, err = append(all, o), cmp.Or(err, failure)
	}
	switch member := command.Arg[storage.UserID](c, "opponent"); {
	case c.Mentioned[member].Self:
		add(AnyComputer, nil)
	case member != 0:
		add(memberOption(member, c.Mentioned[member]), nil)
	}
	var rules chess.Rules
	if rules.UnmarshalText([]byte(command.Arg[string](c, "rules"))) == nil {
		add(RulesOption(rules), nil)
	}
	for _, word := range []string{
		command.Keyword(c, "colour"), switchWord(c, "rated", "casual"), switchWord(c, "thread", "here"),
		switchWord(c, "solo", ""), switchWord(c, "crowd", ""), switchWord(c, "blindfold", ""),
	} {
		if o, given := plainOptions[word]; given {
			add(o, nil)
		}
	}
	if clock := command.Keyword(c, "clock"); clock != "" {
		add(wholeClock(clock))
	}
	if window, given := c.Args["votes"].(string); given {
		o, _, failure := windowOption([]string{window})
		add(o, failure)
	}
	if n, given := c.Args["computer"].(int); given {
		add(levelOption(n))
	}
	if piece, given := c.Args["odds"].(string); given {
		add(oddsOption(piece))
	}
	if fen, given := c.Args["fen"].(string); given {
		add(fenOption(fen))
	}
	return all, err
}

// switchWord returns the option that a Flag stands for: its name, the opposite, or none.
func switchWord(c *command.Call, flag command.ParamName, opposite string) string {
	switch on, given := c.Args[flag].(bool); {
	case on:
		return string(flag)
	case given:
		return opposite
	}
	return ""
}

// Params are the options of the slash command that starts a game.
var Params = []command.Param{
	{Name: "opponent", Kind: command.Person},
	command.WordParam("rules", chess.RulesNames()...),
	command.WordParam("colour", "white", "black", "random"),
	command.WordParam("clock"),
	command.FlagParam("rated"),
	command.FlagParam("thread"),
	command.FlagParam("solo"),
	{Name: "computer", Kind: command.Number, Max: int(level.Strongest)},
	command.WordParam("fen"),
	command.FlagParam("crowd"),
	command.WordParam("votes"),
	command.WordParam("odds", "queen", "rook", "knight", "pawn"),
	command.FlagParam("blindfold"),
}
