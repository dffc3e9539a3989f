package club

import (
	"cmp"
	"context"
	"slices"
	"time"

	"chessbot/bot/internal/schedule/task"
	"chessbot/storage"
)

// Load takes up what the last run left in some servers: their running games and
// their tasks. A game that cannot be read is set aside, so that all others go on.
func (c *Club) Load(servers []storage.ServerID) error {
	var unreadable []storage.Place
	var undated []storage.ServerID
	marked := map[storage.ServerID][]storage.Place{}
	err := c.View(Moment{}, func(tx *Tx) error {
		for _, server := range servers {
			tx.Place = storage.Place{Server: server}
			c.loadTasks(tx)
			for _, h := range c.Hooks {
				if h.Load != nil {
					h.Load(tx)
				}
			}
			unreadable = append(unreadable, c.loadGames(tx)...)
			if tx.Ratings().lacksDates() {
				undated = append(undated, server)
			}
			if places := slices.Collect(tx.UnansweredPlaces(server)); len(places) > 0 {
				marked[server] = places
			}
		}
		return nil
	})
	if err != nil || len(unreadable)+len(undated)+len(marked) == 0 {
		return err
	}
	return c.Update(Moment{Wall: time.Now()}, func(tx *Tx) error {
		for _, place := range unreadable {
			tx.SetAside(place)
		}
		for _, server := range undated {
			tx.Place = storage.Place{Server: server}
			// A record that cannot be read leaves the ratings as they are.
			_ = tx.Try(func() error { tx.Ratings().dateRatings(); return nil })
		}
		for server, places := range marked {
			tx.Place = storage.Place{Server: server}
			tx.upgradeMarks(places)
		}
		return nil
	})
}

func (c *Club) loadTasks(tx *Tx) {
	bySeq := func(a, b task.Task) int { return cmp.Compare(a.Seq, b.Seq) }
	for _, t := range slices.SortedFunc(task.Stored(tx.Tx, tx.Place.Server), bySeq) {
		if n, err := Announce.Args(t); err == nil {
			c.boards.expect(t.Place, n)
		}
		c.Tasks.Add(t)
	}
}

func (c *Club) loadGames(tx *Tx) (unreadable []storage.Place) {
	for _, place := range tx.RunningPlaces(tx.Place.Server) {
		err := tx.Try(func() error {
			m, err := tx.In(place.Channel).Running()
			if err == nil {
				c.indexGame(m)
			}
			return err
		})
		if err != nil {
			c.Log.Error("a game cannot be read, and is set aside; its channel is free again", "channel", place.Channel, "error", err)
			unreadable = append(unreadable, place)
		}
	}
	return unreadable
}

// DeleteServer removes all of a server's data, in commits that hold nobody up.
func (c *Club) DeleteServer(ctx context.Context, server storage.ServerID) error {
	c.Index.removeServer(server)
	c.Tasks.DropServer(server)
	for done := false; !done; {
		err := c.Store.Update(func(tx *storage.Tx) error {
			done = tx.DeleteSome(server, gamesPerCommit)
			tx.NoteErasure(time.Now())
			return ctx.Err()
		})
		if err != nil {
			return err
		}
	}
	return nil
}
