package worker

import (
	"context"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/engine/level"
	"chessbot/bot/internal/schedule/task"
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
	toChoose, pool := level.Turn{Game: m.Play, Level: level.Level(m.Seats[m.Turn()].Level), Vary: !m.FromFEN, Time: m.ThinkingTime()}, d.searches
	if d.Engine.UsesProgram(toChoose) {
		pool = d.programs
	}
	return pool.Do(ctx, t, func() error {
		began := d.Club.Now(t.Place).Uptime
		toChoose.Dice = d.Club.Dice()
		line := d.Engine.Move(ctx, toChoose)
		if ctx.Err() == nil {
			now := d.Club.Now(t.Place).Uptime
			thought := club.Thought{Turn: turn, Move: line.Moves[0], Took: now.Since(began), WellAhead: line.Score >= level.TwoPawns}
			d.Club.Tasks.Add(club.Play.New(t.Place, thought).At(now))
		}
		return ctx.Err()
	})
}

func (d *Duties) play(_ context.Context, t task.Task, thought club.Thought) error {
	return d.commit(t, func(tx *club.Tx) error { return tx.PlayThought(thought) })
}

func (d *Duties) hint(ctx context.Context, t task.Task, h club.Hint) error {
	var m match.Match
	var v view.Voice
	due := false
	err := d.look(ctx, t, h.Origin, func(tx *club.Tx, s view.Scene) error {
		m, due = tx.Awaiting(h.Turn)
		v = s.Voice
		return nil
	})
	letter := Letter{Place: t.Place, Origin: h.Origin, Nonce: h.Nonce, Owed: true}
	if err == nil && due {
		err = d.searches.Do(ctx, t, func() error {
			letter.Reply = v.Hint(m.Play.Position(), d.Engine.Hint(ctx, m.Play), h.Whole)
			return ctx.Err()
		})
	}
	if err == nil && due {
		_, err = d.Send(ctx, letter)
	}
	return d.finish(t, err)
}
