package puzzles

import (
	"cmp"
	"slices"
	"time"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/puzzle"
	"chessbot/bot/internal/schedule/task"
	"chessbot/storage"
)

var (
	// days has one record for a server.
	days = storage.Table[day]{Name: "daily puzzle"}
	// dailySolvers is keyed by day and member, and keeps two days.
	dailySolvers = storage.Table[dailySolver]{Name: "daily solvers"}
)

// The tasks of the daily puzzle.
const (
	// startDaily runs when a day ends.
	startDaily task.Kind[struct{}] = "dawn"
	// postDaily sends the day's post, or edits it if it is out.
	postDaily task.Kind[int] = "daily"
)

// dailySpacing is the least time between two edits of the post.
const dailySpacing = 10 * time.Second

// A day is a server's latest daily puzzle.
type day struct {
	Number    int           `json:"number"`
	Puzzle    puzzle.Puzzle `json:"puzzle"`
	Yesterday puzzle.Puzzle `json:"yesterday,omitzero"`
	Ends      time.Time     `json:"ends"`
	Solved    int           `json:"solved,omitzero"`

	Channel storage.ChannelID `json:"channel"`
	Nonce   string            `json:"nonce"`
	Message storage.MessageID `json:"message,omitzero"`
	Written time.Time         `json:"written,omitzero"`
}

// A dailySolver has solved a day's puzzle.
type dailySolver struct {
	Name  string `json:"name"`
	Order int    `json:"order"`
	// Streak is zero unless at the first try.
	Streak int `json:"streak,omitzero"`
}

// latestDay returns the latest, or the zero Day.
func latestDay(tx *club.Tx) day {
	d, _ := days.Get(tx.Tx, tx.Place.Server)
	return d
}

// rescheduleDaily follows a change of the setting. A day that is out goes on until the new time comes.
func rescheduleDaily(tx *club.Tx, settings club.Settings) {
	d := latestDay(tx)
	if tx.Wall.Before(d.Ends) {
		d.Ends = nextDay(settings, tx.Wall)
		days.Put(tx.Tx, d, tx.Place.Server)
	}
	tx.Schedule(startDaily.Only(tx.ServerPlace(), struct{}{}))
}

// startDay begins a day if the last is over, however long ago, and waits for its end.
func startDay(tx *club.Tx) {
	d, settings := latestDay(tx), tx.ServerSettings()
	if settings.Daily == 0 {
		return
	}
	if !tx.Wall.Before(d.Ends) {
		const middling = 1400
		p, _ := pickFrom(tx, puzzleSet(tx, puzzleFilter{}), puzzle.Query{Rating: middling, Reach: usualReach}, seenBy(tx, 0))
		seen.Put(tx.Tx, true, tx.Place.Server, 0, p.Key())
		dailySolvers.Delete(tx.Tx, tx.Place.Server, uint64(max(d.Number-1, 0)))
		d = day{Number: d.Number + 1, Puzzle: p, Yesterday: d.Puzzle, Ends: nextDay(settings, tx.Wall), Channel: settings.Daily,
			Nonce: club.NewNonce()}
		days.Put(tx.Tx, d, tx.Place.Server)
		scheduleDailyPost(tx, d)
	}
	t := startDaily.Only(tx.ServerPlace(), struct{}{})
	t.NotBefore = d.Ends
	tx.Schedule(t)
}

// scheduleDailyPost has a day's post brought up to date, as soon as it may be.
func scheduleDailyPost(tx *club.Tx, d day) {
	t := postDaily.Only(tx.In(d.Channel).Place, d.Number)
	t.NotBefore = d.Written.Add(dailySpacing)
	tx.Schedule(t)
}

// recordDailyPost notes that a day's post has been sent or edited.
func recordDailyPost(tx *club.Tx, number int, message storage.MessageID) {
	if d := latestDay(tx); d.Number == number {
		d.Message, d.Written = message, tx.Wall.UTC()
		days.Put(tx.Tx, d, tx.Place.Server)
	}
}

// openDaily gives a member a day's puzzle, as far as they have come with it.
func openDaily(tx *club.Tx, member storage.UserID, number int) (attempt, error) {
	d := latestDay(tx)
	if d.Number != number {
		return attempt{}, text.Refuse("puzzle.day_is_over")
	}
	if a, open := attemptOf(tx, member, dailySlot); open && a.Day == number {
		return a, nil
	}
	return beginAttempt(tx, member, attempt{Progress: puzzle.Progress{Puzzle: d.Puzzle}, Slot: dailySlot, Day: number}), nil
}

func solvedDaily(tx *club.Tx, p match.Player, a attempt) {
	server, d := tx.Place.Server, latestDay(tx)
	if _, again := dailySolvers.Get(tx.Tx, server, uint64(a.Day), uint64(p.ID)); again || a.Day != d.Number {
		return
	}
	d.Solved++
	entry := dailySolver{Name: p.Name, Order: d.Solved}
	if !a.Failed {
		s := SolverOf(tx, p.ID)
		if s.LastDay != d.Number-1 {
			s.Streak = 0
		}
		s.Name, s.Streak, s.LastDay = p.Name, s.Streak+1, d.Number
		solvers.Put(tx.Tx, s, server, uint64(p.ID))
		entry.Streak = s.Streak
	}
	dailySolvers.Put(tx.Tx, entry, server, uint64(d.Number), uint64(p.ID))
	days.Put(tx.Tx, d, server)
	scheduleDailyPost(tx, d)
}

// firstTries returns who solved a day's puzzle at the first try: the longest streaks first, and then the quickest.
func firstTries(tx *club.Tx, number int) (all []dailySolver) {
	for _, s := range dailySolvers.Scan(tx.Tx, tx.Place.Server, uint64(number)) {
		if s.Streak > 0 {
			all = append(all, s)
		}
	}
	slices.SortFunc(all, func(a, b dailySolver) int {
		return cmp.Or(cmp.Compare(b.Streak, a.Streak), cmp.Compare(a.Order, b.Order))
	})
	return all
}
