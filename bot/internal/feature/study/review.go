package study

import (
	"fmt"
	"strings"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/engine/review"
	"chessbot/bot/internal/engine/search"
	"chessbot/bot/internal/feature/puzzles"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/picture"
	"chessbot/chess"
)

// reviewReply words the judgement of a game, and draws its pictures. It names the faults of the sides given.
func reviewReply(v view.Formatter, m match.Match, judged review.Review, sides ...chess.Color) *view.Reply {
	r := v.Say(text.M("report.review", "ID", m.ID))
	if o, named := view.OpeningOf(m.Game); named {
		r.ExtendLine(" · ", text.Raw(o.Name))
	}
	r.AddLines(v.Seats(m),
		text.M("report.accuracy", "White", view.Rounded(judged.Accuracy[chess.White]), "Black", view.Rounded(judged.Accuracy[chess.Black])))
	for side := range chess.Color(2) {
		r.AddLines(text.M("report.counts", "Side", view.SideName(side), "Inaccuracies", judged.Count(side, review.Inaccuracy),
			"Mistakes", judged.Count(side, review.Mistake), "Blunders", judged.Count(side, review.Blunder)))
	}

	faults := judged.Costliest(sides...)
	switch {
	case len(faults) > 0:
		r.AddLines(text.M("report.costliest"))
	case len(sides) == 1:
		r.AddLines(text.M("report.flawless_side", "Side", view.SideName(sides[0])))
	default:
		r.AddLines(text.M("report.flawless"))
	}
	for _, f := range faults {
		r.AddLines(describeFault(f))
	}
	if len(faults) > 0 {
		r.AddButtons(puzzles.RetryButton(m.ID, faults[0].Ply))
	}
	if judged.ByProgram {
		r.AddNotes(text.M("report.by_uci"))
	} else {
		r.AddNotes(text.M("report.by_built_in"))
	}
	if !v.CannotAttach {
		r.Attach(reviewPictures(m, judged, faults)...)
	}
	return r
}

func describeFault(f review.Fault) text.Message {
	const shortLine = 4
	better := view.Movetext(f.Position, review.Settled(f.Position, f.Better.Moves, shortLine))
	after := f.Position.Play(f.Played)
	refutation := view.Movetext(after, review.Settled(after, f.Refutation.Moves, shortLine-1))
	return text.M("report.fault",
		"Played", text.Bold(text.Raw(view.Numbered(f.Position, f.Played))), "Class", text.For("class.", f.Class),
		"Before", view.Rounded(100*f.Before()), "After", view.Rounded(100*f.After()),
		"Why", text.For("why.", f.Reason, "N", search.MateIn(f.Refutation.Score), "Line", strings.Join(refutation, " ")), "Better", strings.Join(better, " "))
}

func reviewPictures(m match.Match, judged review.Review, faults []review.Fault) []view.File {
	var marks []picture.Mark
	var boards []view.File
	for i, f := range faults {
		played := view.Numbered(f.Position, f.Played)
		marks = append(marks, picture.Mark{Ply: f.Ply + 1, Label: played})
		board := picture.View{Position: f.Position, Flipped: f.Position.Turn() == chess.Black}
		boards = append(boards, view.NewFile(
			fmt.Sprintf("review-%d-%d.png", m.ID, i+1),
			text.M("report.fault_alt", "Played", played, "Better", f.Position.SAN(f.Better.Moves[0])),
			board.Compared(f.Played, f.Better.Moves[0]),
		))
	}
	graph := picture.Graph(m.Play.Start(), judged.Chances, marks, view.CaptionOf(m))
	return append([]view.File{view.NewFile(fmt.Sprintf("review-%d.png", m.ID), text.M("report.graph_alt"), graph)}, boards...)
}
