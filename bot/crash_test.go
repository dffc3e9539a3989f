package bot

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"chessbot/bot/internal/chat/discord"
	"chessbot/bot/internal/chat/discordtest"
	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/chess"
	"chessbot/storage"
)

// A fuse lets so many commits begin, and no more.
type fuse struct {
	club.Clock
	left *atomic.Int64
}

func (f fuse) NoteAlive(maxAge time.Duration) {
	if f.left.Add(-1) < 0 {
		panic("the fuse has blown")
	}
	f.Clock.NoteAlive(maxAge)
}

// evening takes the next step of a Swiss of five, by what is stored. It returns the event once that is over.
func (w *world) evening(t *testing.T) (over *event.State) {
	var s *event.State
	err := w.bot.club.View(club.Moment{Place: w.discord.Place("chess")}, func(tx *club.Tx) error {
		s = new(event.State)
		s.Event, _ = storage.Table[event.Event]{Name: "events"}.Get(tx.Tx, tx.Place.Server, 1)
		for _, g := range (storage.Table[event.Game]{Name: "event games"}).Scan(tx.Tx, tx.Place.Server, 1) {
			s.Games = append(s.Games, g)
		}
		return nil
	})
	switch {
	case err != nil:
		t.Fatal(err)
	case s.ID == 0:
		w.discord.Say("mona", "chess", "!event new swiss 3 break 0s rated")
	case s.Ending != "":
		return s
	case len(s.Entrants) < 5:
		w.discord.Say(fmt.Sprint("player", len(s.Entrants)), "chess", "!event join")
	case !s.Started:
		w.discord.Say("mona", "chess", "!event start")
	}
	for _, g := range s.Games {
		if g.Open() && g.ID != 0 {
			w.discord.Say("mona", "chess", fmt.Sprintf("!end %d %s", g.ID, []string{"white", "black", "draw"}[g.ID%3]))
		}
	}
	return nil
}

// The bot crashes before each commit of an event in turn.
func TestAnEventSurvivesACrashBetweenAnyTwoCommits(t *testing.T) {
	for commits, crashed := int64(0), true; crashed && !t.Failed(); commits++ {
		synctest.Test(t, func(t *testing.T) {
			w, left := newWorld(filepath.Join(t.TempDir(), "chessbot.db")), new(atomic.Int64)
			w.discord.Overwrite("chess", discordtest.Bot, 0, uint64(discord.Attach))
			err := w.start()
			synctest.Wait()
			left.Store(commits)
			w.bot.club.Clock, crashed = fuse{w.bot.club.Clock, left}, false

			var s *event.State
			for step := 0; s == nil && step < 100 && err == nil; step++ {
				s = w.evening(t)
				synctest.Wait()
				if left.Load() < 0 && !crashed {
					err, crashed = errors.Join(w.crash(), w.start()), true
					synctest.Wait()
				}
			}
			if err := errors.Join(err, w.finish()); err != nil || s == nil {
				t.Fatalf("after %d commits the event did not end (%v)", commits, err)
			}
			checkEvening(t, commits, s, w.discord.Posts())
		})
	}
}

func checkEvening(t *testing.T, commits int64, s *event.State, posts []discordtest.Post) {
	count := func(pattern string) (n int) {
		for _, p := range posts {
			if p.Kind != "edit" && regexp.MustCompile(pattern).MatchString(p.Channel+" "+p.Text) {
				n++
			}
		}
		return n
	}
	got := []int{
		len(s.Games), count(`^chess \*\*Round \d`), count(`^chess Board \d$`), count(`^thread\d .*Round \d`),
		count(`^thread\d .*ruled by`), count(`\*\*Standings`), count(`Final standings`),
	}
	if want := []int{9, 3, 2, 6, 6, 2, 1}; !slices.Equal(got, want) {
		t.Errorf("after %d commits: pairings, rounds, boards, openings, results, standings and endings are %v, want %v", commits, got, want)
	}
	for _, g := range s.Games {
		if g.ID != 0 && g.Result != []chess.Result{chess.WhiteWins, chess.BlackWins, chess.Draw}[g.ID%3] {
			t.Errorf("after %d commits: %+v has not the result that it was given", commits, g)
		}
	}
}
