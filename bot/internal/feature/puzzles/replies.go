package puzzles

import (
	"fmt"
	"regexp"
	"strings"

	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/puzzle"
	"chessbot/chess"
	"chessbot/storage"
)

// answerID is that of the menus of an attempt as it stands.
func answerID(a attempt) view.ButtonID {
	return view.ButtonID{Subject: answerMenu, Game: storage.GameID(a.Token), Revision: a.Plies}
}

// puzzleReply shows an open puzzle to its solver, and gives nothing away.
func puzzleReply(s view.Scene, a attempt, solver storage.UserID, lines ...text.Message) *view.Reply {
	g, _ := a.SoFar()
	title := text.M("puzzle.title", "Player", s.Mention(solver))
	if a.Rules != chess.Standard {
		title = text.Inline(title, view.RulesName(a.Rules))
	}
	r := s.Diagram(g, title, lines...)
	r.MakePrivate()
	switch {
	case a.Slot != ownSlot || a.Plies > 0 || a.StreakSolved > 0:
	case a.InStreak:
		r.AddNotes(text.M("puzzle.streak_how"))
	default:
		r.AddNotes(text.M("puzzle.how"))
	}
	if !s.Console && (a.Slot != ownSlot || !s.Tx.Preferences(solver).NoMenus) {
		r.AddMenus(g.Position(), answerID(a))
		r.HideChecks()
	}
	return r
}

// hintReply names the piece to move.
func hintReply(v view.Formatter, a attempt) *view.Reply {
	g, rest := a.SoFar()
	return v.Private(text.M("puzzle.hint", "Piece", view.RoleName(g.Position().At(rest[0].From()).Role), "Square", rest[0].From()))
}

func solutionOf(p puzzle.Puzzle, hidden bool) string {
	g, solution := puzzle.Progress{Puzzle: p}.SoFar()
	moves := strings.Join(view.Movetext(g.Position(), solution), " ")
	if hidden {
		return "||" + moves + "||"
	}
	return moves
}

var plainLink = regexp.MustCompile(`^https?://[\w./#?=&%-]+$`)

// overReply tells all that was kept back. Where others can see it, the solution is hidden.
func overReply(s view.Scene, a attempt, solved bool, solver storage.UserID, public bool) *view.Reply {
	verdict := text.M("puzzle.skipped")
	if solved {
		verdict = text.M("puzzle.solved")
	}
	r := s.Private(text.Join[any](" ", verdict, solutionOf(a.Puzzle, public)))

	var facts []text.Message
	if a.Rating != 0 {
		facts = append(facts, text.M("puzzle.rated", "Rating", a.Rating))
	}
	if a.Themes != "" {
		facts = append(facts, text.Raw(text.Clipped(strings.Join(strings.Fields(a.Themes), ", "), 200)))
	}
	if a.Game != 0 {
		facts = append(facts, text.M("puzzle.from_game", "ID", a.Game))
	} else if plainLink.MatchString(a.URL) {
		facts = append(facts, text.Raw("<"+a.URL+">")) // Discord shows no preview of a link in brackets.
	}
	r.AddLines(text.Inline(facts...))

	own := SolverOf(s.Tx, solver).Rating
	if a.Rated {
		r.AddLines(text.M("puzzle.your_rating", "Rating", view.RatingFigure(own.Value, own.Provisional)))
	} else {
		r.AddLines(text.M("puzzle.unrated"))
	}
	r.AddButtons(view.NewButton(view.ButtonID{Subject: nextButton}, "button.next"))
	return r
}

// dailyReply is a day's post.
func dailyReply(s view.Scene, d day) *view.Reply {
	const mostNamed = 10
	g, _ := puzzle.Progress{Puzzle: d.Puzzle}.SoFar()
	r := s.Diagram(g, text.Bold(text.M("puzzle.daily")))
	r.AddButtons(view.NewButton(view.ButtonID{Subject: dailyButton, Game: storage.GameID(d.Number)}, "button.solve"))
	if d.Solved > 0 {
		r.AddNotes(text.M("puzzle.daily_solved", "N", d.Solved))
	}
	if d.Yesterday.FEN == "" {
		return r
	}
	r.AddNotes(text.M("puzzle.yesterday", "Solution", solutionOf(d.Yesterday, true)))
	var names []text.Message
	for _, solver := range view.OnPage(firstTries(s.Tx, d.Number-1), 0, mostNamed) {
		names = append(names, text.Raw(fmt.Sprintf("%s (%d)", text.Clipped(solver.Name, 32), solver.Streak)))
	}
	if len(names) > 0 {
		r.AddNotes(text.M("puzzle.first_tries", "Names", text.Join(", ", names...)))
	}
	return r
}
