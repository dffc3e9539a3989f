package study

import (
	"strings"

	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/engine/review"
	"chessbot/bot/internal/engine/tactic"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
)

// describeFault says what a move allowed and what it missed, in words that the position bears out.
func describeFault(f review.Fault) text.Message {
	const shortLine = 4
	var why []text.Message
	if f.Allowed.Gain != "" {
		why = append(why, describeLesson(asAllowed, f.Allowed))
	}
	if f.Missed.Gain != "" {
		why = append(why, describeLesson(asMissed, f.Missed))
	}
	if why == nil {
		why = append(why, describeLostGround(f))
	}
	return text.M("report.fault",
		"Played", text.Bold(text.Raw(f.Position.Numbered(f.Played))), "Class", text.For("class.", f.Class),
		"Before", view.Rounded(100*f.Before()), "After", view.Rounded(100*f.After()), "Why", text.Join("; ", why...),
		"Better", movetext(f.Position, f.Better.Moves, max(shortLine, len(pointOf(f.Missed)))))
}

// describeLostGround is for a fault that costs no material. It names what the answer attacks, if that is a piece.
func describeLostGround(f review.Fault) text.Message {
	after := f.Position.Play(f.Played)
	line := movetext(after, f.Refutation.Moves, 3)
	if len(f.Refutation.Moves) > 0 {
		if target, found := tactic.Threatened(after, f.Refutation.Moves[0]); found {
			return text.M("allows.threat", "Line", line, "Piece", pieceOn(target))
		}
	}
	return text.M("allows.ground", "Line", line)
}

// describeFind praises a move, and says what it achieved if that can be named.
func describeFind(f review.Find) text.Message {
	played := text.Bold(text.Raw(f.Position.Numbered(f.Played)))
	if f.Lesson.Gain == "" || f.Lesson.Won.Role == chess.Pawn { // A pawn is never why every other move fails.
		return text.M("report.best_moment", "Played", played)
	}
	return text.Join(": ", text.M("report.best_moment", "Played", played), describeLesson(asAchieved, f.Lesson))
}

// A wording tells of a gain from one point of view.
type wording map[review.Gain]text.Key

var (
	asAllowed = wording{
		review.Mate: "allows.mate", review.King: "allows.king", review.Win: "allows.win",
		review.Material: "allows.material", review.Promotion: "allows.promotion", review.Draw: "allows.draw",
	}
	asMissed = wording{
		review.Mate: "misses.mate", review.King: "misses.king", review.Win: "misses.win",
		review.Material: "misses.material", review.Promotion: "misses.promotion",
	}
	asAchieved = wording{
		review.Mate: "achieves.mate", review.King: "achieves.king", review.Win: "achieves.win",
		review.Material: "achieves.material", review.Promotion: "achieves.promotion",
	}
)

// describeLesson says what is gained, and by which tactics.
func describeLesson(words wording, l review.Lesson) text.Message {
	const mostTactics = 2
	piece, named := pieceOn(l.Won), l.Tactics
	if len(named) > 0 && named[0].Kind == tactic.Hanging && named[0].Targets[0] == l.Won {
		piece, named = text.M("tactic.undefended", "Piece", view.RoleName(l.Won.Role), "Square", l.Won.Square), named[1:]
	}
	if l.Given.Role != 0 {
		piece = text.M("tactic.in_exchange", "Won", piece, "Given", view.RoleName(l.Given.Role))
	}
	moves := pointOf(l)
	gain := text.M(words[l.Gain], "N", l.MovesToWin, "Piece", piece, "Line", movetext(l.Line.Start, moves, len(moves)))
	var tactics []text.Message
	for _, t := range named[:min(len(named), mostTactics)] {
		tactics = append(tactics, describeTactic(l.Line, t))
	}
	if tactics == nil {
		return gain
	}
	return text.M("tactic.with", "Gain", gain, "Tactics", text.Join(", ", tactics...))
}

// pointOf returns the moves that show a lesson's gain.
func pointOf(l review.Lesson) []chess.Move {
	const longest = 7
	if l.Gain == "" {
		return nil
	}
	return l.Line.Moves[:min(len(l.Line.Moves), longest)]
}

func describeTactic(line tactic.Line, t tactic.Tactic) text.Message {
	p := line.Start
	for _, m := range line.Moves[:t.Ply] {
		p = p.Play(m)
	}
	return text.For("tactic.", t.Kind, "Move", p.SAN(line.Moves[t.Ply]), "By", pieceOn(t.By),
		"First", pieceOn(t.Targets[0]), "Second", pieceOn(t.Targets[min(len(t.Targets)-1, 1)]))
}

// pieceOn is "the queen on c6". A king needs no square.
func pieceOn(piece chess.Piece) text.Message {
	if piece.Role == chess.King {
		return text.M("tactic.the_king")
	}
	return text.M("tactic.piece_on", "Piece", view.RoleName(piece.Role), "Square", piece.Square)
}

// movetext writes a line's first plies, and as many more as it takes to finish an exchange.
func movetext(from chess.Position, moves []chess.Move, plies int) string {
	const longest = 10
	moves = review.Settled(from, moves, plies)
	return strings.Join(view.Movetext(from, moves[:min(len(moves), longest)]), " ")
}
