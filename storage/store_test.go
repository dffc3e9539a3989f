package storage

import (
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"chessbot/chess"
)

var here = Place{Server: 1, Channel: 2}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newStore opens a real file, which must be sound when the test ends.
func newStore(t testing.TB) *Store {
	path := filepath.Join(t.TempDir(), "test.db")
	s, err := Open(path)
	must(t, err)
	t.Cleanup(func() {
		must(t, s.Close())
		_, err := Check(path)
		must(t, err)
	})
	return s
}

func update(t testing.TB, s *Store, change func(*Tx)) {
	t.Helper()
	must(t, s.Update(func(tx *Tx) error { change(tx); return nil }))
}

func view(t testing.TB, s *Store, read func(*Tx)) {
	t.Helper()
	must(t, s.View(func(tx *Tx) error { read(tx); return nil }))
}

func newGame(p Place, white, black UserID, finished bool) *Game {
	g := &Game{Place: p, Play: chess.NewGame(chess.Standard.Start(0)), Seats: [2]Seat{
		{State: Taken, Member: white, Name: "name of " + strconv.Itoa(int(white))}, {State: Taken, Member: black},
	}}
	if finished {
		g.Ending = &Ending{Outcome: chess.Outcome{Result: chess.Draw, Cause: "agreement"}, By: white}
	}
	return g
}

func lastCommit(t *testing.T, s *Store) (id int) {
	view(t, s, func(tx *Tx) { id = tx.bolt.ID() })
	return id
}

func TestWaitingUpdatesShareACommitAndFailAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, gate := newStore(t), make(chan struct{})
		before := lastCommit(t, s)
		var writers sync.WaitGroup
		writers.Go(func() { update(t, s, func(*Tx) { <-gate }) })
		synctest.Wait()

		errs := make([]error, 30)
		for i := range errs {
			writers.Go(func() {
				errs[i] = s.Update(func(tx *Tx) error {
					tx.PutGame(newGame(Place{1, ChannelID(i)}, 7, 8, false))
					switch i % 3 {
					case 1:
						return errors.New("thought better of it")
					case 2:
						panic("a bug")
					}
					return nil
				})
			})
		}
		synctest.Wait()
		close(gate)
		writers.Wait()

		if commits := lastCommit(t, s) - before; commits != 2 {
			t.Errorf("%d commits, want the first and one for the 30 that waited", commits)
		}
		view(t, s, func(tx *Tx) {
			for i, err := range errs {
				if g := tx.Game(Place{1, ChannelID(i)}); (err == nil) != (i%3 == 0) || (g != nil) != (i%3 == 0) || g != nil && g.ID > 10 {
					t.Errorf("update %d: error %v, game %+v", i, err, g)
				}
			}
		})
	})
}

func TestLaterWaitsForACommitAndComesFirst(t *testing.T) {
	s := newStore(t)
	s.Later(func(tx *Tx) { tx.PutRegistered("later") })
	view(t, s, func(tx *Tx) {
		if tx.Registered() != "" {
			t.Error("Later made a commit of its own")
		}
	})
	update(t, s, func(tx *Tx) {
		if tx.Registered() != "later" {
			t.Error("an Update overtook a Later")
		}
	})
	if before := lastCommit(t, s); s.Flush() != nil || lastCommit(t, s) != before {
		t.Error("Flush made a commit with nothing waiting")
	}
}

func TestAViewCannotWrite(t *testing.T) {
	if newStore(t).View(func(tx *Tx) error { tx.PutRegistered("x"); return nil }) == nil {
		t.Error("no error")
	}
}

func TestClaims(t *testing.T) {
	update(t, newStore(t), func(tx *Tx) {
		want := func(id MessageID, fresh bool) {
			if tx.Claim(here, id) != fresh {
				t.Errorf("claim of %d: want %v", id, fresh)
			}
		}
		want(20, true)
		want(10, true) // out of order
		want(20, false)
		tx.Skip(here, 500)
		for id := MessageID(100); id < 200; id++ {
			want(id, true)
		}
		want(10, false)
		if seen := tx.LastSeen(here); seen != 500 {
			t.Errorf("last seen %d, want 500", seen)
		}
		want(500, true)
	})
}

func TestHistoryIsNewestFirstAtEitherEndOfTheIndex(t *testing.T) {
	s := newStore(t)
	update(t, s, func(tx *Tx) {
		for range 500 {
			tx.PutGame(newGame(here, 7, 9, true))
		}
	})
	view(t, s, func(tx *Tx) {
		for member, want := range map[UserID]int{6: 0, 7: 500, 8: 0, 9: 500, 10: 0} {
			ids := slices.Collect(tx.History(1, member))
			if slices.Reverse(ids); len(ids) != want || !slices.IsSorted(ids) {
				t.Errorf("member %d: %d games, want %d from the newest", member, len(ids), want)
			}
		}
	})
}

func TestRankingOrder(t *testing.T) {
	update(t, newStore(t), func(tx *Tx) {
		rate := func(u UserID, r Rating) {
			tx.PutMember(1, u, Member{Ratings: map[chess.Rules]Rating{chess.Standard: r}})
		}
		rate(1, Rating{Value: 2000})
		rate(2, Rating{Value: 1900, Provisional: true})
		rate(3, Rating{Value: 1500})
		rate(1, Rating{Value: 999.5})
		var order []UserID
		for u := range tx.Ranking(1, chess.Standard) {
			order = append(order, u)
		}
		if !slices.Equal(order, []UserID{3, 1, 2}) {
			t.Errorf("got %v, want 3 1 2", order)
		}
	})
}

// everything returns all keys and values as text.
func everything(tx *Tx) (all string) {
	for _, b := range serverBuckets {
		for k, v := range tx.scan(b, nil) {
			all += string(k) + string(v)
		}
	}
	return all
}

func BenchmarkCommit(b *testing.B) {
	for _, writers := range []int{1, 1000} {
		b.Run(strconv.Itoa(writers)+"-writers", func(b *testing.B) {
			s := newStore(b)
			var all sync.WaitGroup
			for w := range writers {
				all.Go(func() {
					g := newGame(Place{1, ChannelID(w)}, 7, 8, false)
					for g.Revision = w; g.Revision < b.N; g.Revision += writers {
						update(b, s, func(tx *Tx) { tx.Claim(g.Place, MessageID(g.Revision+1)); tx.PutGame(g) })
					}
				})
			}
			all.Wait()
		})
	}
}

// BenchmarkLargeArchive reads a page of history and of the ranking among 100,000 games.
func BenchmarkLargeArchive(b *testing.B) {
	s := newStore(b)
	for batch := range 100 {
		update(b, s, func(tx *Tx) {
			for u := range UserID(1000) {
				tx.PutGame(newGame(here, 1, u+2, true))
				tx.PutMember(1, u+2, Member{Ratings: map[chess.Rules]Rating{chess.Standard: {Value: float64(1000 + int(u) + batch)}}})
			}
		})
	}
	for b.Loop() {
		view(b, s, func(tx *Tx) {
			read := 0
			for id := range tx.History(1, 1) {
				if read++; tx.FinishedGame(1, id) == nil || read == 10 {
					break
				}
			}
			for range tx.Ranking(1, chess.Standard) {
				if read++; read == 30 {
					break
				}
			}
		})
	}
}

func TestForgetAndDeleteServerLeaveNoTrace(t *testing.T) {
	const member = 987654321
	update(t, newStore(t), func(tx *Tx) {
		tx.PutGame(newGame(Place{Server: 2}, 7, 8, true))
		others := everything(tx)

		ended := newGame(here, 7, 8, true)
		ended.Ending.By = member
		tx.PutGame(ended)
		tx.PutGame(newGame(here, member, 8, true))
		tx.PutMember(1, member, Member{Ratings: map[chess.Rules]Rating{chess.Capture: {Value: 1600}}})
		tx.PutRatedGames(1, 8, member, time.Now(), 1)
		forget(tx, 1, member)
		if all := everything(tx); strings.Contains(all, strconv.Itoa(member)) || strings.Contains(all, string(key{}.number(member))) {
			t.Errorf("the member is still in %q", all)
		}
		if games := slices.Collect(tx.History(1, 8)); len(games) != 2 {
			t.Errorf("the opponent has %v left, want both games", games)
		}

		tx.DeleteServer(1)
		if everything(tx) != others || !slices.Equal(tx.Servers(), []ServerID{2}) {
			t.Error("deleting a server left something, or took another's")
		}
	})
}

func TestAGameThatIsReadIsACopyOfWhatIsStored(t *testing.T) {
	s, g := newStore(t), newGame(here, 1, 2, false)
	g.Offers, g.Notes = []Offer{{Kind: DrawOffer}}, []byte("[1]")
	meddle := func(g *Game) {
		must(t, g.Play.Play(g.Play.Position().AppendMoves(nil)[0]))
		g.Offers[0].Declined, g.Notes[1], g.Revision = true, '2', 7
	}
	check := func(when string) {
		view(t, s, func(tx *Tx) {
			got := tx.Game(here)
			if got.Play.Plies() != 0 || got.Offers[0].Declined || string(got.Notes) != "[1]" || got.Revision != 0 {
				t.Errorf("%s: got %+v", when, got)
			}
			meddle(got)
		})
	}
	update(t, s, func(tx *Tx) { tx.PutGame(g) })
	meddle(g)
	check("after its writer changed it")
	check("after a reader changed it")
	_ = s.Update(func(tx *Tx) error { tx.PutGame(g); return errors.New("taken back") })
	check("after a write that failed")
}
