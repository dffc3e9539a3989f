package view

import (
	"fmt"
	"strings"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/engine/review"
	"chessbot/bot/internal/engine/search"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/picture"
	"chessbot/chess"
)

// Review words the judgement of a game, and draws its pictures. It names the faults of the sides given.
func (v Formatter) Review(m match.Match, judged review.Review, sides ...chess.Color) *Reply {
	r := v.Say(text.M("report.review", "ID", m.ID), v.seats(m),
		text.M("report.accuracy", "White", rounded(judged.Accuracy[chess.White]), "Black", rounded(judged.Accuracy[chess.Black])))
	if o, named := openingOf(m.Game); named {
		r.Lines[0] = text.Inline(r.Lines[0], text.Raw(o.Name))
	}
	for side := range chess.Color(2) {
		r.Lines = append(r.Lines, text.M("report.counts", "Side", SideName(side), "Inaccuracies", judged.Count(side, review.Inaccuracy),
			"Mistakes", judged.Count(side, review.Mistake), "Blunders", judged.Count(side, review.Blunder)))
	}

	faults := judged.Costliest(sides...)
	switch {
	case len(faults) > 0:
		r.Lines = append(r.Lines, text.M("report.costliest"))
	case len(sides) == 1:
		r.Lines = append(r.Lines, text.M("report.flawless_side", "Side", SideName(sides[0])))
	default:
		r.Lines = append(r.Lines, text.M("report.flawless"))
	}
	for _, f := range faults {
		r.Lines = append(r.Lines, describeFault(f))
	}
	if len(faults) > 0 {
		r.buttons = []ButtonID{{Subject: Retry, Game: m.ID, Revision: faults[0].Ply}}
	}
	r.Notes = []text.Message{text.M("report.by_built_in")}
	if judged.ByProgram {
		r.Notes = []text.Message{text.M("report.by_uci")}
	}
	if !v.CannotAttach {
		r.files = reviewPictures(m, judged, faults)
	}
	return r
}

func describeFault(f review.Fault) text.Message {
	const shortLine = 4
	better := movetext(f.Position, review.Settled(f.Position, f.Better.Moves, shortLine))
	after := f.Position.Play(f.Played)
	refutation := movetext(after, review.Settled(after, f.Refutation.Moves, shortLine-1))
	return text.M("report.fault",
		"Played", text.Bold(text.Raw(numbered(f.Position, f.Played))), "Class", text.For("class.", f.Class),
		"Before", rounded(100*f.Before()), "After", rounded(100*f.After()),
		"Why", text.For("why.", f.Reason, "N", search.MateIn(f.Refutation.Score), "Line", strings.Join(refutation, " ")), "Better", strings.Join(better, " "))
}

func reviewPictures(m match.Match, judged review.Review, faults []review.Fault) []file {
	var marks []picture.Mark
	var boards []file
	for i, f := range faults {
		played := numbered(f.Position, f.Played)
		marks = append(marks, picture.Mark{Ply: f.Ply + 1, Label: played})
		board := picture.View{Position: f.Position, Flipped: f.Position.Turn() == chess.Black}
		boards = append(boards, file{
			fmt.Sprintf("review-%d-%d.png", m.ID, i+1),
			text.M("report.fault_alt", "Played", played, "Better", f.Position.SAN(f.Better.Moves[0])),
			drawn(board.Compared(f.Played, f.Better.Moves[0])),
		})
	}
	graph := picture.Graph(m.Play.Start(), judged.Chances, marks, captionOf(m))
	return append([]file{{fmt.Sprintf("review-%d.png", m.ID), text.M("report.graph_alt"), drawn(graph)}}, boards...)
}

// Hint names the piece to move, or the whole move.
func (v Formatter) Hint(p chess.Position, m chess.Move, whole bool) *Reply {
	if whole {
		return v.Say(text.M("hint.move", "Move", p.SAN(m), "Words", factsOf(p, m, p.SAN(m)).inWords()))
	}
	return v.Say(text.M("hint.piece", "Piece", roleName(p.At(m.From()).Role), "Square", m.From()))
}
