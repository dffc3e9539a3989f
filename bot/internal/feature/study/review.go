package study

import (
	"fmt"

	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/engine/review"
	"chessbot/bot/internal/feature/puzzles"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/picture"
	"chessbot/chess"
	"chessbot/storage"
)

// reviewReply words the judgement of a game, and draws its pictures. It names the faults of the sides given.
func reviewReply(v view.Formatter, s subject, judged review.Review, sides []chess.Color) *view.Reply {
	r := v.Say(s.say("report.review", "study.review"))
	s.addOpening(r)
	if s.isOwn() {
		r.AddLines(v.Seats(s.own))
	}
	r.AddLines(text.M("report.accuracy",
		"White", view.Rounded(judged.Accuracy[chess.White]), "Black", view.Rounded(judged.Accuracy[chess.Black])))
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
	if find, found := judged.BestFind(sides...); found {
		r.AddLines(describeFind(find))
	}
	if judged.ByProgram {
		r.AddNotes(text.M("report.by_uci"))
	} else {
		r.AddNotes(text.M("report.by_built_in"))
	}
	s.addCount(v, r)
	r.AddButtons(reviewButtons(s, faults)...)
	if !v.CannotAttach {
		r.Attach(reviewPictures(s, judged, faults)...)
	}
	return r
}

func reviewPictures(s subject, judged review.Review, faults []review.Fault) []view.File {
	var marks []picture.Mark
	var boards []view.File
	for i, f := range faults {
		played, better := f.Position.Numbered(f.Played), f.Better.Moves[0]
		marks = append(marks, picture.Mark{Ply: f.Ply + 1, Label: played})
		board := picture.View{Position: f.Position, Flipped: f.Position.Turn() == chess.Black}
		// The pictures' font has only the letters of English.
		caption := text.Printer{}.Print(text.M("report.caption", "Played", played, "Class", text.For("class.", f.Class),
			"Better", f.Position.SAN(better)))
		boards = append(boards, view.NewFile(
			s.fileName("review", fmt.Sprint("-", i+1, ".png")),
			text.M("report.fault_alt", "Played", played, "Better", f.Position.SAN(better)),
			board.Compared(f.Played, better, caption),
		))
	}
	graph := picture.Graph(s.Play.Start(), judged.Chances, marks, s.caption())
	return append([]view.File{view.NewFile(s.fileName("review", ".png"), text.M("report.graph_alt"), graph)}, boards...)
}

func reviewButtons(s subject, faults []review.Fault) (buttons []view.Button) {
	study := view.ButtonID{Subject: reopenButton, Game: storage.GameID(s.Viewer)}
	if s.isOwn() {
		study = view.ButtonID{Subject: studyButton, Game: s.own.ID}
	}
	if s.offersRetry() && len(faults) > 0 {
		buttons = append(buttons, puzzles.RetryButton(s.own.ID, faults[0].Ply))
	}
	return append(buttons, view.NewButton(study, "button.study").Secondary())
}
