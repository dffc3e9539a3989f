package study

import (
	"fmt"
	"strings"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/picture"
)

// promiseReply holds a report's place while it is made.
func promiseReply(v view.Formatter, r report) *view.Reply {
	if r.Kind == animation {
		return v.Say(text.M("report.animating", "ID", r.Game))
	}
	return v.Say(text.M("report.reviewing", "ID", r.Game))
}

// animationReply draws a game move by move. It is slow.
func animationReply(v view.Formatter, m match.Match) *view.Reply {
	r := v.Say(text.M("report.animation", "ID", m.ID))
	if m.Play.Plies() > picture.MaxAnimatedPlies {
		r = v.Say(text.M("report.animation_thinned", "ID", m.ID))
	}
	r.Attach(view.File{Name: fmt.Sprintf("game-%d.gif", m.ID), Alt: text.M("report.animation_alt", "ID", m.ID), Draw: view.Drawn(picture.GIF(m.Play, view.CaptionOf(m)))})
	return r
}

// logReply lists a game's moves, or as many of the last as fit a message.
func logReply(v view.Formatter, m match.Match) *view.Reply {
	const mostPlies = 160
	r := v.Say(text.M("report.log", "ID", m.ID))
	if o, named := view.OpeningOf(m.Game); named {
		r.ExtendLine(" · ", text.Raw(o.Name))
	}
	if m.Play.Plies() == 0 {
		return v.Say(text.M("report.log_empty", "ID", m.ID))
	}
	r.AddLines(text.CodeBlock(strings.Join(view.LastMoves(m.Play, mostPlies), " ")))
	if m.Play.Plies() > mostPlies {
		r.AddNotes(text.M("report.log_cut", "ID", m.ID))
	}
	return r
}

// pgnReply gives a game as a file, or in the text where no file can be sent.
func pgnReply(s view.Scene, m match.Match) (*view.Reply, error) {
	r, record := s.Say(text.M("report.pgn", "ID", m.ID)), s.WritePGN(m)
	const fitsInMessage = 1800
	switch {
	case s.Console:
		return s.Say(text.Raw(record)), nil
	case !s.CannotAttach:
		r.Attach(view.File{Name: fmt.Sprintf("game-%d.pgn", m.ID), Draw: view.Drawn([]byte(record))})
	case len(record) < fitsInMessage:
		r.AddLines(text.CodeBlock(strings.ReplaceAll(record, "`", "'")))
	default:
		return nil, text.Refuse("fault.cannot_attach")
	}
	return r, nil
}
