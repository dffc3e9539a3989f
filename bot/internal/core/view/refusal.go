package view

import (
	"errors"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

// Refusal returns the reply that says no.
func (v Formatter) Refusal(why text.Message) *Reply {
	r := v.Private(text.Join(" ", text.Raw("⚠"), why))
	r.refusal = true
	return r
}

// CannotPost is the refusal for a game that the bot could not show.
func (v Formatter) CannotPost() error {
	if v.Obstacle != "" {
		return text.Refuse(v.Obstacle)
	}
	return text.Refuse("fault.cannot_send", "Missing", v.MissingPermissions())
}

// Explain words the error that a member's request met, unless it is one that no
// member can have caused.
func (s Scene) Explain(err error, asker storage.UserID) (why text.Message, expected bool) {
	if r, ok := errors.AsType[text.Refusal](err); ok {
		if seat, namesOne := r.Arg("Player").(storage.Seat); namesOne {
			return r.With("Player", s.Occupant(seat)), true
		}
		if r.Key() == club.PlaceIsBusy {
			return s.busy(asker), true
		}
		return r.Message, true
	}
	if e, ok := errors.AsType[match.BadLine](err); ok {
		why, expected = s.Explain(e.Cause, asker)
		return text.M("slow.bad_line", "Number", e.Number, "Word", text.Quote(e.Word), "Why", why), expected
	}
	return s.ExplainChess(err)
}

// ExplainChess is Explain for the errors of moves and positions alone, which need no records.
func (Formatter) ExplainChess(err error) (why text.Message, expected bool) {
	if e, ok := errors.AsType[phrase.NoCapture](err); ok {
		return text.M("move.no_file_capture", "From", e.From, "Target", e.To), true
	}
	if e, ok := errors.AsType[phrase.OtherLetters](err); ok {
		return text.M("move.other_letters", "Language", string(e.Letters), "Letters", e.Letters.Write("K Q R B N")), true
	}
	if e, ok := errors.AsType[*chess.MoveError](err); ok {
		typed, _ := errors.AsType[phrase.Error](err)
		outside, _ := errors.AsType[practiceMove](err)
		return explainMove(e, typed.Typed, outside), true
	}
	if e, ok := errors.AsType[*chess.FENError](err); ok {
		return text.M("fen.refused", "Problem", text.For("fen.", e.Reason, "Text", text.Quote(e.Text))), true
	}
	if e, ok := errors.AsType[club.AlreadyOver](err); ok {
		return text.M("fen.refused", "Problem", text.M("fen.over", "Cause", OnBoard(e.Cause, chess.Position{}))), true
	}
	return text.Message{}, false
}

// InThreads is the refusal for a member whose games are in threads of this channel.
func InThreads(threads []storage.ChannelID) error {
	return text.Refuse("game.in_thread", "Threads", text.ChannelLinks(threads...))
}

// Done tells a member, privately, where the effect of their request shows.
func (v Formatter) Done(there storage.ChannelID) *Reply {
	return v.Private(text.M("guide.done_there", "Thread", text.ChannelLink(there)))
}

// busy says what holds the channel, and what the asker can do about it.
func (s Scene) busy(asker storage.UserID) text.Message {
	if s.Console {
		return text.M("console.busy")
	}
	m, err := s.Tx.Running()
	if err != nil { // It was the new thread that was busy.
		return text.M(club.PlaceIsBusy)
	}
	sentences := []text.Message{text.M("start.busy",
		"White", s.Occupant(m.Seats[chess.White]), "Black", s.Occupant(m.Seats[chess.Black]), "Idle", text.Duration(m.Idle()))}
	switch {
	case s.CanThread:
		sentences = append(sentences, text.M("start.use_thread"))
	case m.Plays(asker):
		sentences = append(sentences, text.M("start.end_first"))
	default:
		sentences = append(sentences, text.M("start.use_channel"))
	}
	if left, yields := m.HeldFor(); yields && left > 0 && !m.Plays(asker) {
		sentences = append(sentences, text.M("start.yields", "Time", text.Duration(left)))
	}
	return text.Join(" ", sentences...)
}

var shapes = map[chess.Role]text.Key{
	chess.Pawn: "shape.pawn", chess.Knight: "shape.knight", chess.Bishop: "shape.bishop",
	chess.Rook: "shape.rook", chess.Queen: "shape.queen", chess.King: "shape.king",
}

// explainMove offers every fact to the reason's message, which uses those that it needs.
func explainMove(e *chess.MoveError, typed string, outside practiceMove) text.Message {
	seeAll, seePiece := text.M("move.see_moves"), text.M("move.see_piece", "From", e.Piece.Square)
	if outside.error != nil {
		seeAll, seePiece = outside.advice, outside.advice
		for i, san := range e.Choices {
			e.Choices[i] = unmarked(san)
		}
	}
	advice := seeAll
	if len(e.Choices) > 0 && e.Reason == chess.ForeignLetter {
		advice = text.M("move.did_you_mean", "Choices", text.CodeList(e.Choices))
	} else if len(e.Choices) > 0 {
		advice = text.M("move.only_these", "Choices", text.CodeList(e.Choices))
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
	mover := e.Piece.Color.Other() // This is right only where the Piece is the opponent's, and is used only there.
	return text.For("move.", e.Reason,
		"Piece", RoleName(e.Piece.Role), "From", e.Piece.Square, "Target", e.Target,
		"Other", RoleName(e.Other.Role), "At", e.Other.Square,
		"Text", e.Text, "Typed", text.Quote(typed), "Where", where,
		"Choices", text.CodeList(e.Choices), "Advice", advice, "SeeAll", seeAll, "SeePiece", seePiece,
		"Shape", text.M(shapes[e.Piece.Role]),
		"Side", SideName(mover), "Letters", text.M([...]text.Key{"move.white_letters", "move.black_letters"}[mover]),
	)
}

// A practiceMove is a move that was refused in a position which belongs to no game.
type practiceMove struct {
	error
	advice text.Message
}

func (e practiceMove) Unwrap() error { return e.error }

// OutsideAGame marks the error of a move, so that its explanation does not point to the channel's game. It
// ends with some advice instead.
func OutsideAGame(err error, advice ...text.Message) error {
	return practiceMove{err, text.Join(" ", advice...)}
}
