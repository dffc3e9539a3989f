package puzzles

import (
	"context"
	"time"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/core/worker"
	"chessbot/bot/internal/puzzle"
	"chessbot/bot/internal/puzzle/miner"
	"chessbot/bot/internal/schedule/task"
	"chessbot/storage"
)

// mineOne waits for all other slow work to be done before each position that it looks at.
func mineOne(ctx context.Context, w *worker.Worker, t task.Task, id storage.GameID) error {
	var m match.Match
	err := w.Club.View(w.Club.Now(t.Place), func(tx *club.Tx) error {
		m, _ = tx.Numbered(id)
		return nil
	})
	var finds []find
	if err == nil && m.Game != nil {
		err = w.Pool("mining", 1).Do(ctx, t, func() error {
			for _, found := range miner.New(miner.UsualEffort).Mine(ctx, m.Play, func() { giveWay(ctx, w) }) {
				finds = append(finds, find(found))
			}
			return ctx.Err()
		})
	}
	if err != nil {
		return err
	}
	return w.Complete(t, func(tx *club.Tx) error { savePuzzles(tx, id, finds); return nil })
}

func giveWay(ctx context.Context, w *worker.Worker) {
	for ctx.Err() == nil && (w.Searches.Busy() || w.Programs.Busy() || w.Reports.Busy()) {
		time.Sleep(100 * time.Millisecond)
	}
}

func beginDay(_ context.Context, w *worker.Worker, t task.Task, _ struct{}) error {
	club.Memory[puzzle.Library](w.Club).Wait()
	return w.Complete(t, func(tx *club.Tx) error { startDay(tx); return nil })
}

func sendDaily(ctx context.Context, w *worker.Worker, t task.Task, number int) error {
	var day day
	var reply *view.Reply
	err := w.Read(ctx, t, club.Origin{}, func(tx *club.Tx, s view.Scene) error {
		day = latestDay(tx)
		reply = dailyReply(s, day)
		return nil
	})
	if err == nil && day.Number == number {
		err = task.WaitUntil(day.Written.Add(dailySpacing))
	}
	if err != nil || day.Number != number {
		return w.Finish(t, err)
	}
	var id storage.MessageID
	if day.Message == 0 {
		id, err = w.Send(ctx, worker.Message{Reply: reply, Place: t.Place, Nonce: day.Nonce, Owed: true})
	} else {
		id, err = w.Edit(ctx, t.Place, day.Message, reply, nil)
	}
	if err != nil {
		return w.Finish(t, err)
	}
	return w.Complete(t, func(tx *club.Tx) error { recordDailyPost(tx, number, id); return nil })
}
