package duty

import (
	"context"
	"math/rand/v2"

	"chessbot/bot/internal/club"
	"chessbot/bot/internal/engine"
	"chessbot/bot/internal/match"
	"chessbot/bot/internal/task"
)

// think chooses the computer's move, and leaves playing it to the game's lane. So
// a move that cannot be saved is tried again without another search.
func (d *Duties) think(ctx context.Context, t task.Task, turn club.Turn) error {
	var m match.Match
	due := false
	err := d.Club.View(d.Club.Now(t.Place), func(tx *club.Tx) error {
		m, due = tx.Awaiting(turn)
		return nil
	})
	if err != nil || !due {
		return err
	}
	level, pool := engine.Level(m.Seats[m.Turn()].Level), d.searches
	if level > engine.MaxBuiltIn {
		pool = d.programs
	}
	return pool.Do(ctx, t, func() error {
		began := d.Club.Now(t.Place).Uptime
		move := d.Engine.Move(ctx, m.Play, level, m.ThinkingTime(), rand.New(rand.NewPCG(d.Club.Random(), 0)))
		if ctx.Err() == nil {
			now := d.Club.Now(t.Place).Uptime
			d.Club.Tasks.Add(club.Play.New(t.Place, club.Thought{Turn: turn, Move: move, Took: now.Since(began)}).At(now))
		}
		return ctx.Err()
	})
}

func (d *Duties) play(_ context.Context, t task.Task, thought club.Thought) error {
	return d.commit(t, func(tx *club.Tx) error { return tx.PlayThought(thought) })
}
