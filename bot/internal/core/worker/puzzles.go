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
func (w *Worker) mine(ctx context.Context, t task.Task, id storage.GameID) error {
	var m match.Match
	err := w.Club.View(w.Club.Now(t.Place), func(tx *club.Tx) error {
		m, _ = tx.Numbered(id)
		return nil
	})
	var finds []club.Find
	if err == nil && m.Game != nil {
		err = w.mines.Do(ctx, t, func() error {
			for _, find := range miner.New(miner.UsualEffort).Mine(ctx, m.Play, func() { w.giveWay(ctx) }) {
				finds = append(finds, club.Find(find))
			}
			return ctx.Err()
		})
	}
	if err != nil {
		return err
	}
	return w.Complete(t, func(tx *club.Tx) error { tx.SavePuzzles(id, finds); return nil })
}

func (w *Worker) giveWay(ctx context.Context) {
	for ctx.Err() == nil && (w.searches.Busy() || w.programs.Busy() || w.reports.Busy()) {
		time.Sleep(100 * time.Millisecond)
	}
}

// keepRetry stores a fault's position as a puzzle, which any move about as good as the best solves.
func (w *Worker) keepRetry(ctx context.Context, t task.Task, m match.Match, f review.Fault) error {
	m.Play.Undo(m.Play.Plies() - f.Ply)
	p := puzzle.From(m.Play, f.Better.Moves[:1])
	for _, good := range w.Engine.GoodMoves(ctx, m.Play) {
		if good != f.Played {
			p.Also += " " + f.Position.UCI(good)
		}
	}
	return w.Commit(t, func(tx *club.Tx) error { tx.KeepRetry(m.ID, f.Ply, p); return ctx.Err() })
}

func (w *Worker) dawn(_ context.Context, t task.Task, _ struct{}) error {
	w.Club.Puzzles.Wait()
	return w.Complete(t, func(tx *club.Tx) error { tx.StartDay(); return nil })
}

func (w *Worker) postDaily(ctx context.Context, t task.Task, number int) error {
	var day club.Day
	var reply *view.Reply
	err := w.Read(ctx, t, club.Origin{}, func(tx *club.Tx, s view.Scene) error {
		day = tx.Day()
		reply = s.Daily(day)
		return nil
	})
	if err == nil && day.Number == number {
		err = task.WaitUntil(day.Written.Add(club.DailySpacing))
	}
	if err != nil || day.Number != number {
		return w.Finish(t, err)
	}
	var id storage.MessageID
	if day.Message == 0 {
		id, err = w.Send(ctx, Message{Reply: reply, Place: t.Place, Nonce: day.Nonce, Owed: true})
	} else {
		id, err = w.Edit(ctx, t.Place, day.Message, reply, nil)
	}
	if err != nil {
		return w.Finish(t, err)
	}
	return w.Complete(t, func(tx *club.Tx) error { tx.RecordDailyPost(number, id); return nil })
}
