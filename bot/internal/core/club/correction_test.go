package club

import (
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/schedule/task"
	"chessbot/chess"
	"chessbot/storage"
)

var results = []chess.Result{chess.WhiteWins, chess.BlackWins, chess.Draw, chess.NoResult}

const moderator = 9

// season plays a rated game an hour between random members of a club, with the results given.
func (f *fixture) season(tx *Tx, dice *rand.Rand, members int, results ...chess.Result) error {
	tx.CatchingUp = true
	for _, result := range results {
		f.at.Wall = f.at.Wall.Add(time.Hour)
		tx.Wall = f.at.Wall
		white := dice.IntN(members)
		black := (white + 1 + dice.IntN(members-1)) % members
		if err := duel(tx, match.Player{ID: storage.UserID(100 + white)}, match.Player{ID: storage.UserID(100 + black)},
			result); err != nil {
			return err
		}
	}
	return nil
}

// replayOnce does one commit of a stored replay, as the runner would after a restart too.
func (f *fixture) replayOnce(dice *rand.Rand) (found bool) {
	replays := slices.DeleteFunc(f.tasks(), func(t task.Task) bool { return t.Kind != string(ReplayRatings) })
	if len(replays) == 0 {
		return false
	}
	t := replays[dice.IntN(len(replays))]
	r, _ := ReplayRatings.Args(t)
	f.do(func(tx *Tx) error { tx.Done(t); return tx.Replay(r) })
	return true
}

func (f *fixture) correct(id storage.GameID, result chess.Result) error {
	return f.Update(f.at, func(tx *Tx) error {
		m, _ := tx.Numbered(id)
		return tx.Correct(m, moderator, result)
	})
}

func TestCorrectionsGiveTheRatingsThatTheResultsWouldHave(t *testing.T) {
	const members = 12
	for seed := range uint64(3) {
		dice, pairings := rand.New(rand.NewPCG(seed, 1)), rand.New(rand.NewPCG(seed, 2))
		corrected, direct := newFixture(t), newFixture(t)
		var final []chess.Result
		for range 12 {
			batch := make([]chess.Result, 45)
			for i := range batch {
				batch[i] = results[dice.IntN(len(results))]
			}
			corrected.do(func(tx *Tx) error { return corrected.season(tx, pairings, members, batch...) })
			final = append(final, batch...)
			for range 2 {
				game, result := dice.IntN(len(final)), results[dice.IntN(len(results))]
				if err := corrected.correct(storage.GameID(game+1), result); err != nil && final[game] != result {
					t.Fatal(err)
				}
				final[game] = result
			}
			corrected.replayOnce(dice) // the rest overlaps with later games and corrections
		}
		for corrected.replayOnce(dice) {
			continue
		}

		direct.do(func(tx *Tx) error { return direct.season(tx, rand.New(rand.NewPCG(seed, 2)), members, final...) })
		var got, want []Rank
		corrected.do(func(tx *Tx) error { got = tx.Ratings().Leaders(chess.Capture); return nil })
		direct.do(func(tx *Tx) error { want = tx.Ratings().Leaders(chess.Capture); return nil })
		if len(want) != members || !slices.Equal(got, want) {
			t.Errorf("seed %d:\ngot  %v\nwant %v", seed, got, want)
		}
	}
}

// archive stores so many rated games of 200 members, and sets the time back to the first.
func archive(b *testing.B, games int) *fixture {
	f, dice := newFixture(b), rand.New(rand.NewPCG(1, 1))
	first := f.at.Wall
	for range games / 500 {
		f.do(func(tx *Tx) error { return f.season(tx, dice, 200, slices.Repeat(results[:2], 250)...) })
	}
	f.at.Wall = first
	return f
}

// BenchmarkCorrection corrects the oldest of 10,000 rated games.
func BenchmarkCorrection(b *testing.B) {
	f, dice := archive(b, 10_000), rand.New(rand.NewPCG(1, 1))
	var longest time.Duration
	for round := 1; b.Loop(); round++ {
		if err := f.correct(1, results[round%2]); err != nil {
			b.Fatal(err)
		}
		for began := time.Now(); f.replayOnce(dice); began = time.Now() {
			longest = max(longest, time.Since(began))
		}
	}
	b.ReportMetric(float64(longest.Milliseconds()), "longest-commit-ms")
}

// BenchmarkLists reads the leaderboard, and a page of a member's history and of the server's.
func BenchmarkLists(b *testing.B) {
	for _, games := range []int{1000, 100_000} {
		b.Run(strconv.Itoa(games), func(b *testing.B) {
			for f := archive(b, games); b.Loop(); {
				_ = f.View(f.at, func(tx *Tx) error {
					for _, rank := range tx.Ratings().Leaders(tx.Ratings().MostRated())[:20] {
						tx.NameOf(rank.Member)
					}
					for _, list := range []iter.Seq[match.Match]{tx.GamesOf(100), tx.Archive()} {
						next, stop := iter.Pull(list)
						for range 10 {
							next()
						}
						stop()
					}
					return nil
				})
			}
		})
	}
}
