package worker

import (
	"context"
	"time"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/engine/review"
	"chessbot/bot/internal/puzzle"
	"chessbot/bot/internal/puzzle/miner"
	"chessbot/bot/internal/schedule/task"
	"chessbot/storage"
)

// mine waits for all other slow work to be done before each position that it looks at.
func (d *Duties) mine(ctx context.Context, t task.Task, id storage.GameID) error {
	var m match.Match
	err := d.Club.View(d.Club.Now(t.Place), func(tx *club.Tx) error {
		m, _ = tx.Numbered(id)
		return nil
	})
	var finds []club.Find
	if err == nil && m.Game != nil {
		err = d.mines.Do(ctx, t, func() error {
			for _, find := range miner.New(miner.UsualEffort).Mine(ctx, m.Play, func() { d.giveWay(ctx) }) {
				finds = append(finds, club.Find(find))
			}
			return ctx.Err()
		})
	}
	if err != nil {
		return err
	}
	return d.complete(t, func(tx *club.Tx) error { tx.Mined(id, finds); return nil })
}

func (d *Duties) giveWay(ctx context.Context) {
	for ctx.Err() == nil && (d.searches.Busy() || d.programs.Busy() || d.reports.Busy()) {
		time.Sleep(100 * time.Millisecond)
	}
}

// keepRetry stores a fault's position as a puzzle, which any move about as good as the best solves.
func (d *Duties) keepRetry(ctx context.Context, t task.Task, m match.Match, f review.Fault) error {
	m.Play.Undo(m.Play.Plies() - f.Ply)
	p := puzzle.From(m.Play, f.Better.Moves[:1])
	for _, good := range d.Engine.GoodMoves(ctx, m.Play) {
		if good != f.Played {
			p.Also += " " + f.Position.UCI(good)
		}
	}
	return d.commit(t, func(tx *club.Tx) error { tx.KeepRetry(m.ID, f.Ply, p); return ctx.Err() })
}

func (d *Duties) dawn(_ context.Context, t task.Task, _ struct{}) error {
	d.Club.Puzzles.Wait()
	return d.complete(t, func(tx *club.Tx) error { tx.Dawn(); return nil })
}

func (d *Duties) postDaily(ctx context.Context, t task.Task, number int) error {
	var day club.Day
	var reply *view.Reply
	err := d.look(ctx, t, club.Origin{}, func(tx *club.Tx, s view.Scene) error {
		day = tx.Day()
		reply = s.Daily(day)
		return nil
	})
	if err == nil && day.Number == number {
		err = task.WaitUntil(day.Written.Add(club.DailySpacing))
	}
	if err != nil || day.Number != number {
		return d.finish(t, err)
	}
	var id storage.MessageID
	if day.Message == 0 {
		id, err = d.Send(ctx, Letter{Reply: reply, Place: t.Place, Nonce: day.Nonce, Owed: true})
	} else {
		id, err = d.Edit(ctx, t.Place, day.Message, reply, nil)
	}
	if err != nil {
		return d.finish(t, err)
	}
	return d.complete(t, func(tx *club.Tx) error { tx.DailyPosted(number, id); return nil })
}
