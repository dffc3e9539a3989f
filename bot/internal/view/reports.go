package view

import (
	"fmt"

	"chessbot/bot/internal/club"
	"chessbot/bot/internal/engine"
	"chessbot/bot/internal/match"
	"chessbot/bot/internal/picture"
	"chessbot/bot/internal/text"
	"chessbot/chess"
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
	r.files = []file{{fmt.Sprintf("game-%d.gif", m.ID), text.M("report.animation_alt", "ID", m.ID), picture.GIF(m.Play)}}
	return r
}
