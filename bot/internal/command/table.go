package command

import (
	"slices"
	"strings"
)

// A spec is a command. The catalogues hold its "summary" and "detail".
type spec struct {
	name, alias string
	usage       string // of its arguments
	group       string // the key of its line in the help; the main commands have their own
	params      []Param
	run         func(*call) (*Reply, error)

	freeText  bool // it takes any number of words
	reads     bool // it never writes
	moves     bool // it may play a move
	needsGame bool // where none runs, its prefixed form is taken for another bot's
}

func (s *spec) synopsis() string { return strings.TrimSpace(s.name + " " + s.usage) }

const (
	playing = "help.playing"
	looking = "help.looking"
	club    = "help.club"
	setup   = "help.setup"
)

// table drives the reading of text, the slash commands and the help.
var table []*spec

// It is filled here because help, a row of it, reads it.
func init() {
	word := func(name string, choices ...string) Param { return Param{Name: name, Choices: choices} }
	flag := func(name string) Param { return Param{Name: name, Kind: Flag} }
	game, page, member := word("game"), Param{Name: "page", Kind: Number}, Param{Name: "member", Kind: Person}
	rules := word("rules", "capture", "standard", "960")

	table = []*spec{
		{name: "start", usage: "[options]", run: start, freeText: true, params: []Param{
			{Name: "opponent", Kind: Person}, rules, word("colour", "white", "black", "random"), word("clock"),
			{Name: "rated", Kind: Flag, opposite: "casual"}, {Name: "thread", Kind: Flag, opposite: "here"}, flag("solo"),
			{Name: "computer", Kind: Number, Max: 8, lead: "bot"}, {Name: "fen", lead: "fen"},
		}},
		{name: "move", alias: "m", usage: "b2 b3", run: move, freeText: true, moves: true, params: []Param{
			{Name: "move", Required: true, Completes: true},
		}},
		{name: "status", run: status, reads: true},
		{name: "end", usage: "[white|black|draw]", run: end, params: []Param{word("result", "white", "black", "draw")}},

		{name: "join", group: playing, run: join, needsGame: true},
		{name: "decline", group: playing, run: decline, needsGame: true},
		{name: "moves", usage: "[square]", group: playing, run: listMoves, reads: true, params: []Param{word("square")}},
		{name: "undo", group: playing, run: undo},
		{name: "draw", group: playing, run: draw},
		{name: "resign", group: playing, run: resign},
		{name: "rematch", group: playing, run: rematch},

		{name: "board", usage: "[flip]", group: looking, run: showBoard, reads: true, params: []Param{flag("flip")}},
		{name: "games", usage: "[all] [page]", group: looking, run: listGames, reads: true, params: []Param{flag("all"), page}},
		{name: "fen", group: looking, run: fen, reads: true},
		{name: "pgn", usage: "[id]", group: looking, run: pgn, reads: true, params: []Param{game}},
		{name: "review", usage: "[id]", group: looking, run: review, reads: true, params: []Param{game}},
		{name: "gif", usage: "[id]", group: looking, run: animate, reads: true, params: []Param{game}},

		{name: "rating", usage: "[@member]", group: club, run: showRating, reads: true, params: []Param{member}},
		{name: "leaderboard", usage: "[rules]", group: club, run: leaderboard, reads: true, params: []Param{rules}},
		{name: "history", usage: "[@member] [page]", group: club, run: history, reads: true, params: []Param{member, page}},

		{name: "me", usage: "[name value]", group: setup, run: preferences, params: []Param{word("name", "pings", "view"), word("value")}},
		{name: "settings", usage: "[name value]", group: setup, run: settings, freeText: true, params: []Param{
			word("name", "picture", "language", "prefix", "defaults"), word("value"),
		}},
		{name: "forget", usage: "[confirm]", group: setup, run: forget, params: []Param{flag("confirm")}},
		{name: "help", usage: "[command]", group: setup, run: help, reads: true, params: []Param{word("command")}},
	}
}

func lookup(name string) *spec {
	name = strings.ToLower(name)
	if i := slices.IndexFunc(table, func(s *spec) bool { return name == s.name || s.alias != "" && name == s.alias }); i >= 0 {
		return table[i]
	}
	return nil
}
