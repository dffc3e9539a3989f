package command

import (
	"errors"
	"strings"

	"chessbot/bot/internal/match"
	"chessbot/bot/internal/text"
	"chessbot/chess"
)

// A refusal is a handler's own reason to say no.
type refusal struct{ why text.Message }

func (refusal) Error() string { return "refused" }

func refuse(key string, args ...any) error { return refusal{text.M(key, args...)} }

// explain words an error, unless it is one that no member can have caused.
func (c *call) explain(err error) (why text.Message, expected bool) {
	if r, ok := errors.AsType[refusal](err); ok {
		return r.why, true
	}
	if r, ok := errors.AsType[match.Refusal](err); ok {
		return text.M(string(r.Reason), "Player", c.occupant(r.Seat)), true
	}
	if e, ok := errors.AsType[*chess.MoveError](err); ok {
		return explainMove(e, strings.Join(c.args, " ")), true
	}
	if e, ok := errors.AsType[*chess.FENError](err); ok {
		return text.M("fen.refused", "Problem", text.M("fen."+string(e.Reason), "Text", text.Quote(e.Text))), true
	}
	return text.Message{}, errors.Is(err, errIgnored)
}

// explainMove offers every fact to the reason's message, which uses those that it needs.
func explainMove(e *chess.MoveError, typed string) text.Message {
	advice := text.M("move.see_moves")
	if len(e.Choices) > 0 {
		advice = text.M("move.only_these", "Choices", codeList(e.Choices))
	}
	var where text.Message
	switch {
	case len(e.Text) == 2:
		where = text.M("move.on_square", "Text", e.Text)
	case e.Text >= "a":
		where = text.M("move.on_file", "Text", e.Text)
	case e.Text != "":
		where = text.M("move.on_rank", "Text", e.Text)
	}
	mover := e.Piece.Color.Other() // of use only where Piece is the opponent's
	return text.M("move."+string(e.Reason),
		"Piece", roleName(e.Piece.Role), "From", e.Piece.Square, "Target", e.Target,
		"Other", roleName(e.Other.Role), "At", e.Other.Square,
		"Text", e.Text, "Typed", text.Quote(typed), "Where", where,
		"Choices", codeList(e.Choices), "Advice", advice, "Shape", text.M("shape."+e.Piece.Role.String()),
		"Side", sideName(mover), "Letters", text.M([...]string{"move.white_letters", "move.black_letters"}[mover]),
	)
}
