package puzzles

import (
	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/puzzle"
	"chessbot/storage"
)

// streakButton begins another streak.
const streakButton view.Subject = "streak"

// A streak's puzzles begin at a rating and rise by a step.
const streakStart, streakStep = 600, 50

func startStreak(c *command.Call) (*view.Reply, error) {
	return openPuzzle(c, func() (attempt, error) {
		if a, found := nextOfStreak(c.Tx, c.Member.ID, 0, 0); found {
			return a, nil
		}
		return attempt{}, text.Refuse("puzzle.no_such")
	})
}

// nextOfStreak opens the puzzle that follows so many solved ones. It is harder than the last, which had the
// rating given, and new to the member if such a one is near enough.
func nextOfStreak(tx *club.Tx, member storage.UserID, solved, last int) (a attempt, found bool) {
	set, isSeen := puzzleSet(tx, puzzleFilter{}), seenBy(tx, member)
	q := puzzle.Query{Rating: max(streakStart+streakStep*solved, last+streakStep/2), Reach: streakStep / 2}
	q.Avoid = func(p puzzle.Puzzle) bool {
		return p.Rating <= last || max(p.Rating-q.Rating, q.Rating-p.Rating) > streakStep || isSeen(p)
	}
	if a.Puzzle, found = set.Pick(q, tx.Club().Dice()); !found {
		q.Avoid = func(p puzzle.Puzzle) bool { return p.Rating <= last }
		a.Puzzle, found = set.Pick(q, tx.Club().Dice())
	}
	if !found {
		return a, false
	}
	a.InStreak, a.StreakSolved = true, solved
	return beginAttempt(tx, member, a), true
}

// continueStreak counts a solved puzzle, and answers with the next.
func continueStreak(c *command.Call, a attempt) *view.Reply {
	a.StreakSolved++
	s := SolverOf(c.Tx, c.Member.ID)
	s.Name, s.BestStreak = c.Member.Name, max(s.BestStreak, a.StreakSolved)
	solvers.Put(c.Tx.Tx, s, c.Place.Server, uint64(c.Member.ID))
	next, found := nextOfStreak(c.Tx, c.Member.ID, a.StreakSolved, a.Rating)
	if !found {
		return endStreak(c, a, text.M("puzzle.none_harder"))
	}
	return puzzleReply(c.Scene, next, c.Member.ID, text.M("puzzle.streak_goes_on", "Solved", a.StreakSolved))
}

// endStreak closes a streak's last puzzle, and gives its solution after a verdict.
func endStreak(c *command.Call, a attempt, verdict text.Message) *view.Reply {
	closePuzzle(c.Tx, c.Member.ID, a)
	r := c.Scene.Private(
		text.Join[any](" ", verdict, solutionOf(a.Puzzle, c.Typed())),
		text.M("puzzle.streak_over", "Solved", a.StreakSolved, "Best", SolverOf(c.Tx, c.Member.ID).BestStreak),
	)
	r.AddButtons(view.NewButton(view.ButtonID{Subject: streakButton}, "button.new_streak"))
	return r
}

// StreakLeaders returns the members' best streaks from the top, each as the value of a rating.
func StreakLeaders(tx *club.Tx) (ranks []club.Rank) {
	for key, s := range solvers.Scan(tx.Tx, tx.Place.Server) {
		if s.BestStreak > 0 {
			ranks = append(ranks, club.Rank{Member: storage.UserID(key[0]), Rating: storage.Rating{Value: float64(s.BestStreak)}})
		}
	}
	return club.SortRanks(ranks)
}
