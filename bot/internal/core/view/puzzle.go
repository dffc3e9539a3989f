package view

import (
	"fmt"
	"regexp"
	"strings"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/picture"
	"chessbot/bot/internal/puzzle"
	"chessbot/chess"
	"chessbot/storage"
)

// A diagram is a position that belongs to no game.
type diagram struct {
	view             picture.View
	letters, picture bool
}

var diagramFEN = regexp.MustCompile("(?m)^FEN: `([^`]+)`$")

// PuzzleFEN returns the position of a message of the bot's that shows a puzzle, or "".
func PuzzleFEN(content string) string {
	if found := diagramFEN.FindStringSubmatch(content); found != nil {
		return found[1]
	}
	return ""
}

// diagram shows a game's last position from the side to move.
func (s Scene) diagram(g *chess.Game, title text.Message, lines ...text.Message) *Reply {
	p, pictured := g.Position(), !s.Settings.NoPicture && !s.CannotAttach && !s.Console
	first := []text.Message{title, text.Bold(toMove(p.Turn()))}
	if before, m, ok := g.Last(); ok {
		first = append(first, text.M("board.last_move", "Move", numbered(before, m)))
	}
	r := s.Say(append([]text.Message{text.Inline(first...)}, lines...)...)
	r.diagram = &diagram{picture.ViewOf(g, p.Turn() == chess.Black), !pictured || !s.Settings.NoLetters, pictured}
	r.Notes = []text.Message{text.Raw("FEN: `" + p.FEN() + "`")}
	return r
}

// AnswerID is that of the menus of an attempt as it stands.
func AnswerID(a club.Attempt) ButtonID {
	return ButtonID{Subject: Answer, Game: storage.GameID(a.Token), Revision: a.Plies}
}

// Puzzle shows an open puzzle to its solver, and gives nothing away.
func (s Scene) Puzzle(a club.Attempt, solver storage.UserID, lines ...text.Message) *Reply {
	g, _ := a.SoFar()
	title := text.M("puzzle.title", "Player", s.Mention(solver))
	if a.Rules != chess.Standard {
		title = text.Inline(title, rulesName(a.Rules))
	}
	r := s.diagram(g, title, lines...)
	r.Private = true
	if a.Slot == club.OwnSlot && a.Plies == 0 {
		r.Notes = append(r.Notes, text.M("puzzle.how"))
	}
	if !s.Console && (a.Slot != club.OwnSlot || !s.Tx.Preferences(solver).NoMenus) {
		r.addMenus(g.Position(), AnswerID(a))
		r.menus.unmarked = true
	}
	return r
}

// PuzzleHint names the piece to move.
func (v Formatter) PuzzleHint(a club.Attempt) *Reply {
	g, rest := a.SoFar()
	return v.Private(text.M("puzzle.hint", "Piece", roleName(g.Position().At(rest[0].From()).Role), "Square", rest[0].From()))
}

func solutionOf(p puzzle.Puzzle, hidden bool) string {
	g, solution := puzzle.Progress{Puzzle: p}.SoFar()
	moves := strings.Join(movetext(g.Position(), solution), " ")
	if hidden {
		return "||" + moves + "||"
	}
	return moves
}

var plainLink = regexp.MustCompile(`^https?://[\w./#?=&%-]+$`)

// PuzzleOver tells all that was kept back. Where others can see it, the solution is hidden.
func (s Scene) PuzzleOver(a club.Attempt, solved bool, solver storage.UserID, public bool) *Reply {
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
		facts = append(facts, text.Raw("<"+a.URL+">")) // which Discord shows without a preview
	}
	r.Lines = append(r.Lines, text.Inline(facts...))

	own := s.Tx.Solver(solver).Rating
	if a.Rated {
		r.Lines = append(r.Lines, text.M("puzzle.your_rating", "Rating", ratingFigure(own.Value, own.Provisional)))
	} else {
		r.Lines = append(r.Lines, text.M("puzzle.unrated"))
	}
	r.buttons = []ButtonID{{Subject: NextPuzzle}}
	return r
}

// Daily is a day's post.
func (s Scene) Daily(d club.Day) *Reply {
	const mostNamed = 10
	g, _ := puzzle.Progress{Puzzle: d.Puzzle}.SoFar()
	r := s.diagram(g, text.Bold(text.M("puzzle.daily")))
	r.buttons = []ButtonID{{Subject: DailyPuzzle, Game: storage.GameID(d.Number)}}
	if d.Solved > 0 {
		r.Notes = append(r.Notes, text.M("puzzle.daily_solved", "N", d.Solved))
	}
	if d.Yesterday.FEN == "" {
		return r
	}
	r.Notes = append(r.Notes, text.M("puzzle.yesterday", "Solution", solutionOf(d.Yesterday, true)))
	var names []text.Message
	for _, solver := range onPage(s.Tx.FirstTries(d.Number-1), 0, mostNamed) {
		names = append(names, text.Raw(fmt.Sprintf("%s (%d)", text.Clipped(solver.Name, 32), solver.Streak)))
	}
	if len(names) > 0 {
		r.Notes = append(r.Notes, text.M("puzzle.first_tries", "Names", text.Join(", ", names...)))
	}
	return r
}

// PuzzleLeaderboard gives a page of the best puzzle ratings.
func (s Scene) PuzzleLeaderboard(asker storage.UserID, page int) (*Reply, error) {
	ranks := s.Tx.PuzzleLeaders()
	if len(ranks) == 0 {
		return s.Say(text.M("puzzle.no_leaders")), nil
	}
	return s.ranking(ranking{text.M("puzzle.leaderboard"), "puzzles", ranks, addPuzzleRating}, asker, page)
}

func addPuzzleRating(r *Reply, who text.Message, standing storage.Rating) {
	r.Lines = append(r.Lines, text.M("puzzle.entry", "Who", who, "Rating", ratingFigure(standing.Value, standing.Provisional),
		"Solved", standing.Wins, "Tried", standing.Wins+standing.Losses))
}

// A puzzleMove is a move that a puzzle's position does not allow.
type puzzleMove struct{ error }

func (e puzzleMove) Unwrap() error { return e.error }

// InAPuzzle marks the error of a move, so that its explanation does not point to the channel's game.
func InAPuzzle(err error) error { return puzzleMove{err} }
