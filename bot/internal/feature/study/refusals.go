package study

import (
	"errors"
	"net/http"

	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/web"
	"chessbot/chess/pgn"
)

var readingFaults = map[error]text.Key{
	pgn.ErrFileTooLarge: "study.too_large", pgn.ErrTooManyGames: "study.too_many_games", pgn.ErrNoGame: "study.no_game",
	pgn.ErrLineTooLong: "study.line_too_long", pgn.ErrGameTooLarge: "study.game_too_large", pgn.ErrTooDeep: "study.too_deep",
	pgn.ErrBrackets: "study.brackets",
}

var downloadFaults = map[error]text.Key{
	web.ErrForeignHost: "study.foreign_host", web.ErrTooLarge: "study.too_large", web.ErrTooSlow: "study.too_slow",
	web.ErrLichessOff: "study.lichess_off", web.ErrRateLimited: "study.rate_limited", web.Status(http.StatusNotFound): "study.not_found",
}

// explain turns a fault of a source into a refusal. Any other error is returned as it is.
func explain(v view.Formatter, err error) error {
	why, known := whyUnreadable(v, err)
	game, inAGame := errors.AsType[badGame](err)
	switch {
	case !known:
		return err
	case inAGame:
		return text.Refuse("study.bad_game", "Number", game.number, "Why", why)
	}
	return text.Refusal{Message: why}
}

func whyUnreadable(v view.Formatter, err error) (why text.Message, known bool) {
	if bad, ok := errors.AsType[*pgn.BadMove](err); ok {
		why, _ = v.ExplainChess(view.OutsideAGame(phrase.Error{Typed: bad.Text, Cause: bad.Cause}))
		return text.M("study.bad_move", "Number", bad.Number, "Side", view.SideName(bad.Side), "Word", text.Quote(bad.Text),
			"Why", why), true
	}
	if name, ok := errors.AsType[pgn.UnknownRules](err); ok {
		return text.M("study.unknown_rules", "Word", text.Quote(string(name))), true
	}
	for fault, key := range readingFaults {
		if errors.Is(err, fault) {
			return text.M(key), true
		}
	}
	return v.ExplainChess(err)
}

func whyNotFetched(err error) text.Message {
	for fault, key := range downloadFaults {
		if errors.Is(err, fault) {
			return text.M(key)
		}
	}
	if status, ok := errors.AsType[web.Status](err); ok {
		return text.M("study.bad_status", "Status", int(status))
	}
	return text.M("study.no_connection")
}
