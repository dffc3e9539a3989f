// Package play is a game of chess in a channel: starting it, moving, voting, offers and ending it.
package play

import (
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/options"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/feature"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

type params = []command.Param

var completedMove = command.Param{Name: "move", Required: true, Completes: true, TakesRest: true}

// Feature is the commands and buttons of a game.
var Feature = feature.Feature{
	Commands: []*command.Spec{
		{
			Name: "start", Usage: "[options]", Run: start, OwnWords: true, Params: options.Params, Topics: startTopics,
			Examples: []command.Example{{Words: "@friend", Does: "help.friend"}, {Words: "bot", Does: "help.bot"},
				{Words: "standard", Does: "help.standard"}},
			Aliases: map[string]command.Alias{
				"challenge": {Typed: command.MentionsSomebody}, "play": {Typed: command.Addressed}, "new": {Typed: command.Addressed},
			},
		},
		{
			Name: "move", Usage: "b2 b3", Run: move, Suggest: suggestMoves, Params: params{completedMove},
			Moves: true, IsVote: true, FollowsThread: true,
			Aliases: map[string]command.Alias{"m": {}, "vote": {When: isVoter}},
		},
		{Label: "short move", Run: moveWithoutName, Reads: readsAsMove, Params: params{completedMove}, Moves: true, IsVote: true},
		{Label: "bare move", Run: moveWithoutPrefix, Hears: hearsMove, Params: params{completedMove}, Moves: true, IsVote: true},
		{Name: "status", Run: status, ReadOnly: true, FollowsThread: true},
		{
			Name: "end", Usage: "[#id] [white|black|draw]", Run: end, CatchesUp: true,
			Params: params{command.IDParam, command.FlagParam("all"), command.MemberParam,
				command.WordParam("result", "white", "black", "draw")},
		},

		{Name: "join", Group: command.Playing, Run: join, CatchesUp: true, NeedsGame: true, FollowsThread: true},
		{
			Name: "accept", Group: command.Playing, Run: accept,
			CatchesUp: true, NeedsGame: true, FollowsThread: true, NoTypos: true, IsVote: true,
		},
		{Name: "decline", Group: command.Playing, Run: decline, CatchesUp: true, NeedsGame: true, FollowsThread: true},
		{Name: "moves", Usage: "[square]", Group: command.Playing, Run: listMoves, ReadOnly: true, Params: params{{Name: "square"}}},
		{
			Name: "undo", Group: command.Playing, Run: undo, CatchesUp: true,
			Aliases: map[string]command.Alias{"takeback": {When: command.PlaysHere}},
		},
		{Name: "draw", Group: command.Playing, Run: draw, CatchesUp: true, IsVote: true},
		{Name: "resign", Group: command.Playing, Run: resign, CatchesUp: true, NeedsProof: true, IsVote: true},
		{Name: "rematch", Group: command.Playing, Run: rematch},
		{
			Name: "if", Usage: "[moves|clear]", Group: command.Playing, Run: conditional, NoTypos: true,
			Params: params{{Name: "moves", TakesRest: true}},
		},
		{
			Name: "pause", Usage: "[3d|off]", Group: command.Playing, Run: pause, Params: params{command.LengthParam},
			CatchesUp: true, When: command.PlaysHere, NoTypos: true,
		},
		{Name: "resume", Group: command.Playing, Run: resume, CatchesUp: true, When: command.PlaysHere, NoTypos: true},

		{
			Name: "board", Usage: "[flip] [FEN]", Group: command.Looking, Run: showBoard, ReadOnly: true,
			Params:  params{command.FlagParam("flip"), {Name: "fen", TakesRest: true}},
			Aliases: map[string]command.Alias{"flip": {Words: []string{"flip"}, When: command.PlaysHere}},
		},
		{
			Name: "games", Usage: "[all] [page]", Group: command.Looking, Run: listGames, ReadOnly: true,
			Params: params{command.FlagParam("all"), command.PageParam},
		},
		{Name: "fen", Usage: "[id]", Group: command.Looking, Run: fen, ReadOnly: true, Params: params{command.GameParam}},
	},
	Buttons: map[view.Subject]*command.Spec{
		view.Move: gameButton, view.Vacancy: gameButton, view.Challenge: gameButton, view.Rematch: gameButton, view.Ordinary: gameButton,
		view.Subject(storage.DrawOffer): gameButton, view.Subject(storage.UndoOffer): gameButton,
		view.Subject(storage.CallOffOffer): gameButton,
		view.Subject(match.PauseOffer):     gameButton, view.Subject(match.ResumeOffer): gameButton,
	},
}

var startTopics = map[text.Key]string{
	"page.rules":     "rules standard 960 chess960 variants",
	"page.capture":   "capture",
	"page.3check":    "3check threecheck",
	"page.hill":      "hill koth",
	"page.antichess": "antichess",
	"page.clock":     "clock noclock bullet blitz rapid classical",
	"page.bot":       "bot computer level easy medium hard",
	"page.score":     "score",
	"page.rated":     "rated casual",
	"page.thread":    "thread here",
	"page.crowd":     "crowd votes",
	"page.odds":      "odds",
	"page.blindfold": "blindfold",
	"page.letters":   "letters notation",
	"detail.start":   "solo white black random",
}
