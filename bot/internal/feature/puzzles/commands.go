package puzzles

import (
	"slices"
	"strings"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/puzzle"
)

var errNoPuzzle = text.Refuse("puzzle.none_open")

func showPuzzle(c *command.Call) (*view.Reply, error) {
	words := strings.Fields(strings.ToLower(command.Arg[string](c, "kind")))
	switch strings.Join(words, " ") {
	case "skip":
		return skipPuzzle(c)
	case "streak":
		return startStreak(c)
	}
	filter, err := readFilter(c, words)
	if err != nil {
		return nil, err
	}
	return openPuzzle(c, func() (attempt, error) { return pickPuzzle(c.Tx, c.Member.Player, filter) })
}

// openPuzzle shows the author's open puzzle, or else one that is picked now.
func openPuzzle(c *command.Call, pick func() (attempt, error)) (*view.Reply, error) {
	if err := c.Tx.CheckStart(c.Member.ID, c.Access.Parent); err != nil {
		return nil, err
	}
	a, err := ownPuzzle(c)
	if err == nil {
		showPuzzleHere(c.Tx, c.Member.ID, a)
		return puzzleReply(c.Scene, a, c.Member.ID, text.M("puzzle.still_open")), nil
	}
	if !hasOpenPuzzle(c) {
		a, err = pick()
	}
	if err != nil {
		return nil, err
	}
	return puzzleReply(c.Scene, a, c.Member.ID), nil
}

func readFilter(c *command.Call, words []string) (w puzzleFilter, err error) {
	const step, themesShown = 300, 12
	w.Capture = slices.Contains(words, "capture")
	var others []string
	for _, word := range words {
		offset := map[string]int{"easy": -step, "hard": step}[word]
		switch {
		case word == "capture" || word == "standard" && !w.Capture:
		case offset != 0 && w.Offset == 0:
			w.Offset = offset
		case offset != 0:
			return w, text.Refuse("puzzle.easy_or_hard")
		case len(words) == 1 && (source(word) == ours || source(word) == mine):
			w.Source = source(word)
		default:
			others = append(others, word)
		}
	}
	if len(others) == 0 {
		return w, nil
	}
	themes := puzzleSet(c.Tx, w).Themes()
	// This reads "mate in 2" too.
	at := slices.IndexFunc(themes, func(theme string) bool { return strings.EqualFold(theme, strings.Join(others, "")) })
	if at < 0 {
		return w, text.Refuse("puzzle.bad_theme", "Word", text.Quote(strings.Join(others, " ")),
			"Themes", text.CodeList(themes[:min(len(themes), themesShown)]))
	}
	w.Theme = themes[at]
	return w, nil
}

func solve(c *command.Call) (*view.Reply, error) {
	a, err := ownPuzzle(c)
	if err != nil {
		return nil, err
	}
	return answer(c, a)
}

// solveWithoutPrefix leaves as chat a reply to any board but the author's present one.
func solveWithoutPrefix(c *command.Call) (*view.Reply, error) {
	a, open := attemptOf(c.Tx, c.Member.ID, ownSlot)
	if !open {
		return nil, command.ErrIgnored
	}
	if g, _ := a.SoFar(); g.Position().FEN() != view.DiagramFEN(c.RepliesTo.Content) {
		return nil, command.ErrIgnored
	}
	return answer(c, a)
}

func answer(c *command.Call, a attempt) (*view.Reply, error) {
	typed, before := command.Arg[string](c, "move"), a.Plies
	if typed == "" {
		return nil, text.Refuse("puzzle.no_move")
	}
	verdict, err := answerPuzzle(c.Tx, c.Member.Player, &a, typed)
	if err != nil {
		return nil, view.OutsideAGame(err, text.M("puzzle.costs_nothing"))
	}
	switch {
	case verdict == puzzle.Solved && a.InStreak:
		return continueStreak(c, a), nil
	case verdict == puzzle.Wrong && a.InStreak:
		return endStreak(c, a, text.M("puzzle.streak_wrong")), nil
	case verdict == puzzle.Solved:
		return overReply(c.Scene, a, true, c.Member.ID, c.Typed()), nil
	case verdict == puzzle.Correct:
		return puzzleReply(c.Scene, a, c.Member.ID, text.M("puzzle.correct")), nil
	case a.Plies > before:
		return puzzleReply(c.Scene, a, c.Member.ID, text.M("puzzle.wrong_later")), nil
	case a.Slot != ownSlot:
		return c.Scene.Private(text.M("puzzle.wrong_pick")), nil
	}
	return c.Scene.Private(text.M("puzzle.wrong")), nil
}

func answerFromMenu(c *command.Call) (*view.Reply, error) {
	for _, slot := range []slot{ownSlot, dailySlot, retrySlot} {
		if a, open := attemptOf(c.Tx, c.Member.ID, slot); open && answerID(a) == c.Button {
			return answer(c, a)
		}
	}
	return nil, text.Refuse("puzzle.old_menu")
}

// ownPuzzle returns the author's open puzzle, or errNoPuzzle. One from a hidden game is refused where
// the answer could not be private.
func ownPuzzle(c *command.Call) (attempt, error) {
	a, open := attemptOf(c.Tx, c.Member.ID, ownSlot)
	switch {
	case !open:
		return a, errNoPuzzle
	case a.Game != 0 && !mayShowPuzzleFrom(c.Tx, a.Game) && !c.AnswerPrivately():
		return a, text.Refuse("puzzle.hidden_here")
	}
	return a, nil
}

func skipPuzzle(c *command.Call) (*view.Reply, error) {
	a, err := ownPuzzle(c)
	if err != nil {
		return nil, err
	}
	if a.InStreak {
		return endStreak(c, a, text.M("puzzle.skipped")), nil
	}
	failPuzzle(c.Tx, c.Member.ID, &a)
	closePuzzle(c.Tx, c.Member.ID, a)
	return overReply(c.Scene, a, false, c.Member.ID, c.Typed()), nil
}

func hasOpenPuzzle(c *command.Call) bool {
	_, open := attemptOf(c.Tx, c.Member.ID, ownSlot)
	return open
}

// hearsAnswer reports whether a message is a move in reply to a puzzle, perhaps between spoiler bars.
func hearsAnswer(_ *club.Club, req command.Request) bool {
	if !req.RepliesTo.IsBoard || view.DiagramFEN(req.RepliesTo.Content) == "" {
		return false
	}
	_, err := phrase.ReadMove(phrase.Unwrap(req.Text), phrase.Chat)
	return err == nil
}

// solveByMove takes a move for an answer where the author has a puzzle open, and no game that it could be for.
func solveByMove(c *command.Call) (*view.Reply, error) {
	if _, running := c.Service.Club.Index.At(c.Place); running || !hasOpenPuzzle(c) || len(c.Tx.ThreadsOf(c.Member.ID)) > 0 {
		return nil, command.ErrNotIntercepted
	}
	return solve(c)
}

// hintForPuzzle leaves a hint to the game here if the author plays one against a member, or is to move in
// one. So a hint that was meant for something else never fails a puzzle.
func hintForPuzzle(c *command.Call) (*view.Reply, error) {
	a, open := attemptOf(c.Tx, c.Member.ID, ownSlot)
	m, err := c.Tx.Running()
	forTheGame := err == nil && m.Plays(c.Member.ID) && (!m.Alone() || m.CheckTurn(c.Member.ID) == nil)
	switch {
	case forTheGame || !open:
		return nil, command.ErrNotIntercepted
	case a.ShownIn != c.Place.Channel:
		return nil, text.Refuse("puzzle.hint_elsewhere")
	case a.InStreak:
		return endStreak(c, a, text.M("puzzle.streak_hinted")), nil
	}
	failPuzzle(c.Tx, c.Member.ID, &a)
	return hintReply(c.Scene.Formatter, a), nil
}

func pressNext(c *command.Call) (*view.Reply, error) {
	return openPuzzle(c, func() (attempt, error) { return pickPuzzle(c.Tx, c.Member.Player, SolverOf(c.Tx, c.Member.ID).Filter) })
}

func pressDaily(c *command.Call) (*view.Reply, error) {
	a, err := openDaily(c.Tx, c.Member.ID, int(c.Button.Game))
	if err != nil {
		return nil, err
	}
	return puzzleReply(c.Scene, a, c.Member.ID), nil
}

func pressRetry(c *command.Call) (*view.Reply, error) {
	a, err := openRetry(c.Tx, c.Member.ID, c.Button.Game, c.Button.Revision)
	if err != nil {
		return nil, err
	}
	return puzzleReply(c.Scene, a, c.Member.ID), nil
}
