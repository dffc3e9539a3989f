package worker

import (
	"context"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/schedule/task"
)

func (w *Worker) intervene(_ context.Context, t task.Task, i club.Ruling) error {
	return w.Complete(t, func(tx *club.Tx) error { tx.ApplyRuling(i, t.Member); return nil })
}

func (w *Worker) replay(_ context.Context, t task.Task, r club.Replay) error {
	return w.Complete(t, func(tx *club.Tx) error { return tx.Replay(r) })
}
