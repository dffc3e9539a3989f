package view

import (
	"fmt"
	"strings"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/picture"
	"chessbot/chess"
	"chessbot/storage"
)

// ResultLine is "#10 alice – bob 1-0".
func (v Formatter) ResultLine(m match.Match) text.Message {
	result := text.Raw(ResultFigures(m.Ending.Result))
	if m.Ending.Result == chess.NoResult {
		result = text.M("result.aborted")
	}
	return text.M("order.result", "ID", m.ID, "White", v.ShortName(m.Seats[chess.White]),
		"Black", v.ShortName(m.Seats[chess.Black]), "Result", text.Bold(result))
}

func (s Scene) correction(n club.Notice, m match.Match) *Reply {
	r := s.Say(text.Inline(s.ResultLine(m), text.M(ResultKeys[m.Ending.Result]), s.Cause(m)))
	if m.Ending.Result == chess.NoResult {
		r = s.Say(text.Inline(s.ResultLine(m), s.Cause(m)))
	}
	if !m.Rated {
		return r
	}
	for side, change := range n.Ratings {
		if seat := m.Seats[side]; seat.Member != 0 {
			r.AddLines(text.M("order.rating_now", "Player", s.Name(seat),
				"Before", Rounded(change.Before), "After", RatingFigure(change.After, change.Provisional)))
		}
	}
	r.notes = []text.Message{text.M("order.replayed")}
	if m.Memo.Ledger == 0 {
		r.notes = []text.Message{text.M("order.only_players")}
	}
	return r
}

// RatingChanges says what a game did to its players' ratings.
func RatingChanges(m match.Match, name func(storage.Seat) text.Message) text.Message {
	var changes []text.Message
	for side, change := range m.Ending.Ratings {
		if seat := m.Seats[side]; seat.State == storage.Taken {
			figures := fmt.Sprintf("%s (%+d)", RatingFigure(change.After, change.Provisional), Rounded(change.After)-Rounded(change.Before))
			changes = append(changes, text.Join[any](" ", name(seat), figures))
		}
	}
	return text.M("board.ratings", "Changes", text.Join(", ", changes...))
}

// ResultFigures writes a result as "1-0" or "½-½".
func ResultFigures(r chess.Result) string { return strings.ReplaceAll(string(r), "1/2", "½") }

// CaptionOf needs no translation, which the pictures' font could not draw.
func CaptionOf(m match.Match) (c picture.Caption) {
	for side, seat := range m.Seats {
		c.Players[side] = picture.Legible(seat.Name, seat.Username)
		if seat.State == storage.Computer || seat.State == storage.Crowd {
			c.Players[side] = pgnName(seat)
		}
	}
	c.Result = ResultFigures(m.Ending.Result)
	return c
}
