package club

import (
	"cmp"
	"slices"
	"time"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/puzzle"
	"chessbot/bot/internal/schedule/task"
	"chessbot/storage"
)

var (
	days         = storage.Table[Day]{Name: "daily puzzle"}          // one for a server
	dailySolvers = storage.Table[DailySolver]{Name: "daily solvers"} // by day and member, for two days
)

// The tasks of the daily puzzle.
const (
	StartDaily task.Kind[struct{}] = "dawn"  // a day ends
	PostDaily  task.Kind[int]      = "daily" // its post is sent, or edited if it is out
)

// DailySpacing is the least time between two edits of the post.
const DailySpacing = 10 * time.Second

// A Day is a server's latest daily puzzle.
type Day struct {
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

// A DailySolver has solved a day's puzzle.
type DailySolver struct {
	Name   string `json:"name"`
	Order  int    `json:"order"`
	Streak int    `json:"streak,omitzero"` // zero unless at the first try
}

// Day returns the latest, or the zero Day.
func (tx *Tx) Day() Day {
	d, _ := days.Get(tx.Tx, tx.Place.Server)
	return d
}

// rescheduleDaily follows a change of the setting. A day that is out goes on until the new time comes.
func (tx *Tx) rescheduleDaily() {
	d := tx.Day()
	if tx.Wall.Before(d.Ends) {
		d.Ends = phrase.NextAt(tx.ServerSettings().DailyAt, tx.Wall)
		days.Put(tx.Tx, d, tx.Place.Server)
	}
	tx.Schedule(StartDaily.Only(tx.serverPlace(), struct{}{}))
}

// StartDay begins a day if the last is over, however long ago, and waits for its end.
func (tx *Tx) StartDay() {
	d, settings := tx.Day(), tx.ServerSettings()
	if settings.Daily == 0 {
		return
	}
	if !tx.Wall.Before(d.Ends) {
		const middling = 1400
		p, _ := tx.PuzzleSet(PuzzleFilter{}).Pick("", middling, tx.seenBy(0), tx.club.Dice())
		seen.Put(tx.Tx, true, tx.Place.Server, 0, p.Key())
		dailySolvers.Delete(tx.Tx, tx.Place.Server, uint64(max(d.Number-1, 0)))
		d = Day{Number: d.Number + 1, Puzzle: p, Yesterday: d.Puzzle, Ends: phrase.NextAt(settings.DailyAt, tx.Wall), Channel: settings.Daily, Nonce: NewNonce()}
		days.Put(tx.Tx, d, tx.Place.Server)
		tx.scheduleDailyPost(d)
	}
	t := StartDaily.Only(tx.serverPlace(), struct{}{})
	t.NotBefore = d.Ends
	tx.Schedule(t)
}

// scheduleDailyPost has a day's post brought up to date, as soon as it may be.
func (tx *Tx) scheduleDailyPost(d Day) {
	t := PostDaily.Only(tx.In(d.Channel).Place, d.Number)
	t.NotBefore = d.Written.Add(DailySpacing)
	tx.Schedule(t)
}

// RecordDailyPost notes that a day's post has been sent or edited.
func (tx *Tx) RecordDailyPost(number int, message storage.MessageID) {
	if d := tx.Day(); d.Number == number {
		d.Message, d.Written = message, tx.Wall.UTC()
		days.Put(tx.Tx, d, tx.Place.Server)
	}
}

// OpenDaily gives a member a day's puzzle, as far as they have come with it.
func (tx *Tx) OpenDaily(member storage.UserID, number int) (Attempt, error) {
	d := tx.Day()
	if d.Number != number {
		return Attempt{}, text.Refuse(DayIsOver)
	}
	if a, open := tx.Attempt(member, DailySlot); open && a.Day == number {
		return a, nil
	}
	return tx.begin(member, Attempt{Progress: puzzle.Progress{Puzzle: d.Puzzle}, Slot: DailySlot, Day: number}), nil
}

func (tx *Tx) solvedDaily(p match.Player, a Attempt) {
	server, d := tx.Place.Server, tx.Day()
	if _, again := dailySolvers.Get(tx.Tx, server, uint64(a.Day), uint64(p.ID)); again || a.Day != d.Number {
		return
	}
	d.Solved++
	entry := DailySolver{Name: p.Name, Order: d.Solved}
	if !a.Failed {
		s := tx.Solver(p.ID)
		if s.LastDay != d.Number-1 {
			s.Streak = 0
		}
		s.Name, s.Streak, s.LastDay = p.Name, s.Streak+1, d.Number
		solvers.Put(tx.Tx, s, server, uint64(p.ID))
		entry.Streak = s.Streak
	}
	dailySolvers.Put(tx.Tx, entry, server, uint64(d.Number), uint64(p.ID))
	days.Put(tx.Tx, d, server)
	tx.scheduleDailyPost(d)
}

// FirstTries returns who solved a day's puzzle at the first try: the longest streaks first, and then the quickest.
func (tx *Tx) FirstTries(number int) (all []DailySolver) {
	for _, s := range dailySolvers.Scan(tx.Tx, tx.Place.Server, uint64(number)) {
		if s.Streak > 0 {
			all = append(all, s)
		}
	}
	slices.SortFunc(all, func(a, b DailySolver) int {
		return cmp.Or(cmp.Compare(b.Streak, a.Streak), cmp.Compare(a.Order, b.Order))
	})
	return all
}
