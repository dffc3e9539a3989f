package command

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/puzzle"
)

var errNoPuzzle = text.Refuse("puzzle.none_open")

func showPuzzle(c *call) (*view.Reply, error) {
	words := strings.Fields(strings.ToLower(arg[string](c, "kind")))
	if slices.Equal(words, []string{"skip"}) {
		return skipPuzzle(c)
	}
	wish, err := readFilter(c, words)
	if err != nil {
		return nil, err
	}
	return openPuzzle(c, wish)
}

func openPuzzle(c *call, wish club.PuzzleFilter) (*view.Reply, error) {
	if err := c.tx.CheckStart(c.Member.ID, c.Access.Parent); err != nil {
		return nil, err
	}
	a, err := ownPuzzle(c)
	if err == nil {
		c.tx.ShowPuzzleHere(c.Member.ID, a)
		return c.scene.Puzzle(a, c.Member.ID, text.M("puzzle.still_open")), nil
	}
	if _, open := c.tx.Attempt(c.Member.ID, club.OwnSlot); !open {
		a, err = c.tx.OpenPuzzle(c.Member.Player, wish)
	}
	if err != nil {
		return nil, err
	}
	return c.scene.Puzzle(a, c.Member.ID), nil
}

func readFilter(c *call, words []string) (w club.PuzzleFilter, err error) {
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
		case len(words) == 1 && (club.Source(word) == club.Ours || club.Source(word) == club.Mine):
			w.Source = club.Source(word)
		default:
			others = append(others, word)
		}
	}
	if len(others) == 0 {
		return w, nil
	}
	themes := c.tx.PuzzleSet(w).Themes()
	at := slices.IndexFunc(themes, func(theme string) bool { return strings.EqualFold(theme, strings.Join(others, "")) }) // "mate in 2" too
	if at < 0 {
		return w, text.Refuse("puzzle.bad_theme", "Word", text.Quote(strings.Join(others, " ")), "Themes", text.CodeList(themes[:min(len(themes), themesShown)]))
	}
	w.Theme = themes[at]
	return w, nil
}

func solve(c *call) (*view.Reply, error) {
	a, err := ownPuzzle(c)
	if err != nil {
		return nil, err
	}
	return answer(c, a)
}

// solveWithoutPrefix leaves as chat a reply to any board but the author's present one.
func solveWithoutPrefix(c *call) (*view.Reply, error) {
	a, open := c.tx.Attempt(c.Member.ID, club.OwnSlot)
	if !open {
		return nil, errIgnored
	}
	if g, _ := a.SoFar(); g.Position().FEN() != c.PuzzleFEN {
		return nil, errIgnored
	}
	return answer(c, a)
}

func answer(c *call, a club.Attempt) (*view.Reply, error) {
	typed, before := arg[string](c, "move"), a.Plies
	if typed == "" {
		return nil, text.Refuse("puzzle.no_move")
	}
	verdict, err := c.tx.AnswerPuzzle(c.Member.Player, &a, typed)
	if err != nil {
		return nil, view.InAPuzzle(err)
	}
	switch {
	case verdict == puzzle.Solved:
		return c.scene.PuzzleOver(a, true, c.Member.ID, c.typed()), nil
	case verdict == puzzle.Correct:
		return c.scene.Puzzle(a, c.Member.ID, text.M("puzzle.correct")), nil
	case a.Plies > before:
		return c.scene.Puzzle(a, c.Member.ID, text.M("puzzle.wrong_later")), nil
	case a.Slot != club.OwnSlot:
		return c.scene.Private(text.M("puzzle.wrong_pick")), nil
	}
	return c.scene.Private(text.M("puzzle.wrong")), nil
}

// hint is for the game here if the author plays one against a member or is to move in one, and else for
// their puzzle. So a hint that was meant for something else never fails a puzzle.
func hint(c *call) (*view.Reply, error) {
	a, open := c.tx.Attempt(c.Member.ID, club.OwnSlot)
	m, err := c.tx.Running()
	forTheGame := err == nil && m.Plays(c.Member.ID) && (!m.Alone() || m.CheckTurn(c.Member.ID) == nil)
	switch {
	case forTheGame || !open:
		return nil, c.tx.AskHint(c.Member.ID)
	case a.ShownIn != c.Place.Channel:
		return nil, text.Refuse("puzzle.hint_elsewhere")
	}
	c.tx.FailPuzzle(c.Member.ID, &a)
	return c.scene.PuzzleHint(a), nil
}

// pressForPuzzle is for the buttons that open a puzzle, and the menus that answer one.
func pressForPuzzle(c *call, t view.ButtonID) (reply *view.Reply, err error) {
	var a club.Attempt
	switch t.Subject {
	case view.NextPuzzle:
		return openPuzzle(c, c.tx.Solver(c.Member.ID).Filter)
	case view.DailyPuzzle:
		a, err = c.tx.OpenDaily(c.Member.ID, int(t.Game))
	case view.Retry:
		a, err = c.tx.OpenRetry(c.Member.ID, t.Game, t.Revision)
	default:
		return answerFromMenu(c, t)
	}
	if err != nil {
		return nil, err
	}
	return c.scene.Puzzle(a, c.Member.ID), nil
}

func answerFromMenu(c *call, t view.ButtonID) (*view.Reply, error) {
	for _, slot := range []club.Slot{club.OwnSlot, club.DailySlot, club.RetrySlot} {
		if a, open := c.tx.Attempt(c.Member.ID, slot); open && view.AnswerID(a) == t {
			return answer(c, a)
		}
	}
	return nil, text.Refuse("puzzle.old_menu")
}

func dailySetting(c *call, s *club.Settings) Setting {
	return Setting{
		name: "daily", example: "#puzzles 09:00",
		get: func() string {
			if s.Daily == 0 {
				return "none"
			}
			return text.ChannelLinks(s.Daily) + time.Time{}.Add(s.DailyAt).Format(" 15:04 UTC")
		},
		set: func(value string) (err error) {
			channel, at, _ := strings.Cut(strings.Replace(value, ">", "> ", 1), " ")
			at = strings.TrimSpace(strings.TrimSuffix(strings.ToLower(at), "utc"))
			sinceMidnight, ok := phrase.TimeOfDay(cmp.Or(at, "09:00"))
			s.DailyAt = sinceMidnight
			s.Daily, err = ReadPostingChannel(c, channel)
			if err == nil && !ok {
				return text.Refuse("settings.bad_time", "Word", text.Quote(at))
			}
			return err
		},
	}
}

// ownPuzzle returns the author's open puzzle, or errNoPuzzle. One from a hidden game is refused where
// the answer could not be private.
func ownPuzzle(c *call) (club.Attempt, error) {
	a, open := c.tx.Attempt(c.Member.ID, club.OwnSlot)
	switch {
	case !open:
		return a, errNoPuzzle
	case a.Game != 0 && !c.tx.MayShowPuzzleFrom(a.Game) && !c.answerPrivately():
		return a, text.Refuse("puzzle.hidden_here")
	}
	return a, nil
}

func skipPuzzle(c *call) (*view.Reply, error) {
	a, err := ownPuzzle(c)
	if err != nil {
		return nil, err
	}
	c.tx.FailPuzzle(c.Member.ID, &a)
	c.tx.ClosePuzzle(c.Member.ID, a)
	return c.scene.PuzzleOver(a, false, c.Member.ID, c.typed()), nil
}
