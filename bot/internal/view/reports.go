package view

import (
	"fmt"
	"strings"

	"chessbot/bot/internal/club"
	"chessbot/bot/internal/engine"
	"chessbot/bot/internal/match"
	"chessbot/bot/internal/picture"
	"chessbot/bot/internal/text"
	"chessbot/chess"
	"chessbot/storage"
)

// Promise holds a report's place while it is made.
func (v Voice) Promise(r club.Report) *Reply {
	if r.Kind == club.Animation {
		return v.Say(text.M("report.animating", "ID", r.Game))
	}
	return v.Say(text.M("report.reviewing", "ID", r.Game))
}

// Review words the judgement of a game, and draws its graph.
func (v Voice) Review(m match.Match, judged engine.Review) *Reply {
	r := v.Say(text.M("report.review", "ID", m.ID), v.seats(m))
	if o, named := openingOf(m.Game); named {
		r.Lines[0] = inline(r.Lines[0], text.Raw(o.Name))
	}
	r.Lines = append(r.Lines, describeReview(judged)...)
	if !v.CannotAttach {
		var marked []int
		for _, mistake := range judged.Costliest {
			marked = append(marked, mistake.Ply+1)
		}
		r.files = []file{{fmt.Sprintf("review-%d.png", m.ID), text.M("report.graph_alt"), picture.Graph(m.Play.Start(), judged.Chances, marked)}}
	}
	return r
}

func describeReview(r engine.Review) []text.Message {
	lines := []text.Message{text.M("report.accuracy", "White", rounded(r.Accuracy[chess.White]), "Black", rounded(r.Accuracy[chess.Black]))}
	if len(r.Costliest) == 0 {
		lines = append(lines, text.M("report.flawless"))
	} else {
		lines = append(lines, text.M("report.costliest"))
	}
	for _, m := range r.Costliest {
		lines = append(lines, text.M("report.mistake",
			"Played", Bold(text.Raw(numbered(m.Position, m.Played))), "Better", m.Position.SAN(m.Better),
			"Before", rounded(100*r.Chances[m.Ply]), "After", rounded(100*r.Chances[m.Ply+1])))
	}
	if r.ByUCI {
		return append(lines, text.M("report.by_uci"))
	}
	return append(lines, text.M("report.by_built_in"))
}

// Animation draws a game move by move. It is slow.
func (v Voice) Animation(m match.Match) *Reply {
	r := v.Say(text.M("report.animation", "ID", m.ID))
	if m.Play.Plies() > picture.MaxAnimatedPlies {
		r = v.Say(text.M("report.animation_thinned", "ID", m.ID))
	}
	r.files = []file{{fmt.Sprintf("game-%d.gif", m.ID), text.M("report.animation_alt", "ID", m.ID), picture.GIF(m.Play, captionOf(m))}}
	return r
}

// captionOf needs no translation, which the pictures' font could not draw.
func captionOf(m match.Match) (c picture.Caption) {
	for side, seat := range m.Seats {
		c.Players[side] = seat.Name
		if seat.State == storage.Computer {
			c.Players[side] = pgnName(seat)
		}
	}
	c.Result = figures(m.Ending.Result)
	return c
}

func figures(r chess.Result) string { return strings.ReplaceAll(string(r), "1/2", "½") }
