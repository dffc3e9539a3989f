package command

import (
	"cmp"
	"slices"
	"strings"

	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
)

// A name is a command's. The catalogues hold its "summary" and "detail".
type name string

// A verb is a subcommand's name. The catalogues describe it under "verb".
type verb string

// A spec is a command.
type spec struct {
	name   name
	label  string   // in the metrics, for a row without a name
	usage  string   // of its arguments
	group  text.Key // its line in the help; the main commands have their own
	params []Param

	verb  verb
	verbs []*spec // its subcommands, the default first
	// run returns no reply where the club has announced the effect.
	run func(*call) (*view.Reply, error)

	ownWords  bool // it reads typed words itself, in any order
	reads     bool // it never writes
	moves     bool // it may play a move
	catchesUp bool // it counts if it was typed while the bot was away, as a move does
	examines  bool // it needs to know whether a side can still mate

	followsThread bool // where no game runs, it points a player to theirs in a thread
	// These leave a prefixed word to other bots: where no game runs, if mistyped, unless a condition holds.
	needsGame, exact bool
	when             condition
}

func (s *spec) synopsis() string {
	return strings.Join(strings.Fields(string(s.name)+" "+string(s.verb)+" "+s.usage), " ")
}

// choose returns the row that a command's words ask for, and the words that are left.
func (s *spec) choose(words []string) (*spec, []string) {
	if s.verbs == nil {
		return s, words
	}
	for _, sub := range s.verbs {
		if len(words) > 0 && strings.EqualFold(words[0], string(sub.verb)) {
			return sub, words[1:]
		}
	}
	return s.verbs[0], words
}

func (s *spec) metricName() string { return cmp.Or(s.label, string(s.name)) }

func (s *spec) unknownArgument(word string) error {
	return text.Refuse("input.unknown_argument", "Word", text.Quote(word), "Command", s.name, "Usage", s.synopsis())
}

const (
	playing      text.Key = "help.playing"
	looking      text.Key = "help.looking"
	community    text.Key = "help.club"
	keepingOrder text.Key = "help.order"
	setup        text.Key = "help.setup"
)

var moveParam = Param{Name: "move", Required: true, Completes: true, takesRest: true}

// table drives the reading of text, the slash commands and the help.
var table []*spec

// It is filled here because help, a row of it, reads it.
func init() {
	word := func(name ParamName, choices ...string) Param { return Param{Name: name, Choices: choices} }
	flag := func(name ParamName) Param { return Param{Name: name, Kind: Flag} }
	game, page, member := word("game"), Param{Name: "page", Kind: Number}, Param{Name: "member", Kind: Person}
	id, length := Param{Name: "game", isID: true}, Param{Name: "length", takesRest: true}
	rules, value := word("rules", "capture", "standard", "960"), Param{Name: "value", takesRest: true}

	table = []*spec{
		{name: "start", usage: "[options]", run: start, ownWords: true, params: []Param{
			{Name: "opponent", Kind: Person}, rules, word("colour", "white", "black", "random"), word("clock"),
			flag("rated"), flag("thread"), flag("solo"), {Name: "computer", Kind: Number, Max: 8}, word("fen"),
			flag("crowd"), word("votes"),
		}},
		{name: "move", usage: "b2 b3", run: move, moves: true, followsThread: true, params: []Param{moveParam}},
		{name: "status", run: status, reads: true, followsThread: true},
		{name: "end", usage: "[#id] [white|black|draw]", run: end, catchesUp: true, params: []Param{id, flag("all"), member, word("result", "white", "black", "draw")}},

		{name: "join", group: playing, run: join, catchesUp: true, needsGame: true, followsThread: true},
		{name: "accept", group: playing, run: accept, catchesUp: true, needsGame: true, followsThread: true, exact: true},
		{name: "decline", group: playing, run: decline, catchesUp: true, needsGame: true, followsThread: true},
		{name: "moves", usage: "[square]", group: playing, run: listMoves, reads: true, params: []Param{word("square")}},
		{name: "hint", group: playing, run: hint},
		{name: "undo", group: playing, run: undo, catchesUp: true},
		{name: "draw", group: playing, run: draw, catchesUp: true},
		{name: "resign", group: playing, run: resign, catchesUp: true, examines: true},
		{name: "rematch", group: playing, run: rematch},
		{name: "if", usage: "[moves|clear]", group: playing, run: conditional, exact: true, params: []Param{{Name: "moves", takesRest: true}}},
		{name: "pause", usage: "[3d|off]", group: playing, run: pause, catchesUp: true, when: fromPlayer, exact: true, params: []Param{length}},

		{name: "resume", group: playing, run: resume, catchesUp: true, when: fromPlayer, exact: true},
		{name: "board", usage: "[flip]", group: looking, run: showBoard, reads: true, params: []Param{flag("flip")}},
		{name: "games", usage: "[all] [page]", group: looking, run: listGames, reads: true, params: []Param{flag("all"), page}},
		{name: "log", usage: "[id]", group: looking, run: moveLog, reads: true, exact: true, params: []Param{game}},
		{name: "fen", usage: "[id]", group: looking, run: fen, reads: true, params: []Param{game}},
		{name: "pgn", usage: "[id]", group: looking, run: pgn, reads: true, params: []Param{game}},
		{name: "review", usage: "[id]", group: looking, run: review, params: []Param{game}},
		{name: "gif", usage: "[id]", group: looking, run: animate, params: []Param{game}},

		{name: "puzzle", usage: "[easy|hard] [theme] [capture]", group: community, run: showPuzzle, exact: true, params: []Param{{Name: "kind", takesRest: true}}},
		{name: "solve", usage: "Nf3", group: community, run: solve, exact: true, params: []Param{{Name: "move", Required: true, takesRest: true}}},
		{name: "event", usage: "[new|join|leave|start|page|table|export|list|remove|stop]", group: community, exact: true, verbs: eventVerbs()},
		{name: "rating", usage: "[@member]", group: community, run: showRating, reads: true, params: []Param{member}},
		{name: "leaderboard", usage: "[rules|puzzles] [page]", group: community, run: leaderboard, reads: true, params: []Param{
			{Name: "rules", Choices: []string{"capture", "standard", "960", "puzzles"}}, page,
		}},
		{name: "history", usage: "[@member] [@opponent] [page]", group: community, run: history, reads: true, params: []Param{
			flag("all"), member, {Name: "opponent", Kind: Person}, page,
		}},

		{name: "block", usage: "[@member]", group: keepingOrder, run: block, exact: true, params: []Param{member, page}},
		{name: "unblock", usage: "@member", group: keepingOrder, run: unblock, exact: true, params: []Param{member}},
		{name: "bar", usage: "[@member] [1d]", group: keepingOrder, run: bar, exact: true, params: []Param{member, length, page}},
		{name: "unbar", usage: "@member", group: keepingOrder, run: unbar, exact: true, params: []Param{member}},
		{name: "result", usage: "#id white|black|draw|void", group: keepingOrder, run: correct, exact: true, params: []Param{
			id, word("result", "white", "black", "draw", "void"),
		}},

		{name: "me", usage: "[name value]", group: setup, run: preferences, params: []Param{word("name", "pings", "view", "menus", "challenges"), value}},
		{name: "settings", usage: "[name value]", group: setup, run: settings, params: []Param{
			word("name", "board", "tidy", "picture", "language", "prefix", "defaults", "channels", "results", "daily"), value,
		}},
		{name: "forget", usage: "[confirm]", group: setup, run: forget, params: []Param{flag("confirm")}},
		{name: "help", usage: "[command]", group: setup, run: help, reads: true, params: []Param{word("command")}},
	}
}

func lookup(word string) *spec {
	if i := slices.IndexFunc(table, func(s *spec) bool { return word == string(s.name) }); i >= 0 {
		return table[i]
	}
	return nil
}

// lookupSlash is lookup for a slash command's name, which may have a subcommand after it.
func lookupSlash(slash string) *spec {
	name, verb, _ := strings.Cut(slash, " ")
	cmd := lookup(name)
	if cmd != nil {
		cmd, _ = cmd.choose([]string{verb})
	}
	return cmd
}
