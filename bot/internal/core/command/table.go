package command

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
)

// A Name is a command's. The catalogues hold its "summary" and its "detail".
type Name string

// A Verb is a subcommand's name. The catalogues describe it under "verb".
type Verb string

// A Handler runs a command inside its transaction. It returns no reply where the club announces the effect.
type Handler func(*Call) (*view.Reply, error)

// A Spec describes a command, a subcommand or a button.
type Spec struct {
	// Name is empty for what members do not ask for by a name. The metrics then count it under its Label.
	Name  Name
	Label string
	// Usage shows the arguments.
	Usage string
	// Group is the command's part of the help. The four main commands have none.
	Group text.Key
	// Examples are shown in the first help, after the main commands.
	Examples []Example
	// Topics are the pages of the help that explain the command's options, each with the words that ask for it.
	Topics map[text.Key]string
	Params []Param
	// Verbs are the command's subcommands, of which the first is the default. Each of them has a Verb.
	Verbs []*Spec
	Verb  Verb
	// Aliases are other words for the command.
	Aliases map[string]Alias
	Run     Handler
	// Suggest completes what has been typed into a slash command's option. It runs on a snapshot.
	Suggest func(c *Call, typed string) []string

	// Hears reports whether a message without a prefix asks for this. Its Text is the whole message.
	Hears func(*club.Club, Request) bool
	// OnReply, for a button, takes all replies without a prefix to a message that has the button.
	OnReply *Spec
	// MessageCommand is the name under which the command is offered on other members' messages, if it is.
	MessageCommand string
	// Reads reports whether words after a prefix, which name no command, ask for this.
	Reads func(words []string) bool

	// OwnWords is set if the handler reads the typed words itself, in any order.
	OwnWords bool
	// ReadOnly is set if the handler never writes.
	ReadOnly bool
	// Moves is set if the command may play a move.
	Moves bool
	// CatchesUp is set if the command counts when it was typed while the bot was away, as a move does.
	CatchesUp bool
	// NeedsProof is set if the handler must know whether a side can still mate.
	NeedsProof bool
	// FollowsThread has a player pointed to their game in a thread, where no game runs in the channel.
	FollowsThread bool
	// IsVote is set if the command is a vote in a crowd's game, and IsEntry if it enters or leaves an event.
	// A full queue turns neither away.
	IsVote, IsEntry bool

	// The next three leave a prefixed word to other bots: where no game runs, if it is mistyped, and unless
	// a condition holds.
	NeedsGame, NoTypos bool
	When               func(*Call) bool
}

// An Intercept answers a command in place of its own handler, or returns ErrNotIntercepted.
type Intercept Handler

// ErrNotIntercepted leaves a command to its own handler.
var ErrNotIntercepted = errors.New("not intercepted")

// The groups of the help.
const (
	Playing    text.Key = "help.playing"
	Looking    text.Key = "help.looking"
	Community  text.Key = "help.club"
	Moderating text.Key = "help.order"
	Setup      text.Key = "help.setup"
)

// Synopsis shows how the command is typed, without a prefix.
func (s *Spec) Synopsis() string {
	return strings.Join(strings.Fields(string(s.Name)+" "+string(s.Verb)+" "+s.Usage), " ")
}

// choose returns the subcommand that a command's words ask for, and the words that are left.
func (s *Spec) choose(words []string) (*Spec, []string) {
	if s.Verbs == nil {
		return s, words
	}
	for _, sub := range s.Verbs {
		if len(words) > 0 && strings.EqualFold(words[0], string(sub.Verb)) {
			return sub, words[1:]
		}
	}
	return s.Verbs[0], words
}

func (s *Spec) metricName() string { return cmp.Or(s.Label, string(s.Name)) }

// UnknownArgument returns the refusal of a word that the command does not take.
func (s *Spec) UnknownArgument(word string) error {
	return text.Refuse("input.unknown_argument", "Word", text.Quote(word), "Command", s.Name, "Usage", s.Synopsis())
}

// A Table holds the commands of all features. It drives the reading of text, the slash commands and the
// help. It must not change once requests are handled.
type Table struct {
	// Commands are those that have a name, in the order of the features.
	Commands []*Spec
	Settings []SettingOf

	unnamed    []*Spec
	buttons    map[view.Subject]*Spec
	intercepts map[Name][]Intercept
}

// Add adds a feature's part.
func (t *Table) Add(commands []*Spec, buttons map[view.Subject]*Spec, intercepts map[Name]Intercept, settings []SettingOf) {
	if t.buttons == nil {
		t.buttons, t.intercepts = map[view.Subject]*Spec{}, map[Name][]Intercept{}
	}
	for _, cmd := range commands {
		if cmd.Name == "" {
			t.unnamed = append(t.unnamed, cmd)
		} else {
			t.Commands = append(t.Commands, cmd)
		}
	}
	maps.Copy(t.buttons, buttons)
	for name, intercept := range intercepts {
		t.intercepts[name] = append(t.intercepts[name], intercept)
	}
	t.Settings = append(t.Settings, settings...)
}

// Lookup returns the command with a name, or nil.
func (t *Table) Lookup(name string) *Spec {
	if i := slices.IndexFunc(t.Commands, func(s *Spec) bool { return name == string(s.Name) }); i >= 0 {
		return t.Commands[i]
	}
	return nil
}

// lookupSlash is Lookup for a slash command's name, which may have a subcommand after it.
func (t *Table) lookupSlash(slash string) *Spec {
	if at := slices.IndexFunc(t.Commands, func(s *Spec) bool { return s.MessageCommand == slash }); at >= 0 && slash != "" {
		return t.Commands[at]
	}
	name, verb, _ := strings.Cut(slash, " ")
	cmd := t.Lookup(name)
	if cmd != nil {
		cmd, _ = cmd.choose([]string{verb})
	}
	return cmd
}

// An Example is some words for a command, and what the command then does.
type Example struct {
	Words string
	Does  text.Key
}
