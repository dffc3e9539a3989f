package worker

import (
	"context"
	"time"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/schedule/task"
)

// tick acts as of the moment that was due. By now a later deadline may have
// passed too, but a move that beat it may be waiting in the queue.
func (w *Worker) tick(_ context.Context, t task.Task, _ struct{}) error {
	at := w.Club.Now(t.Place)
	at.Uptime = t.Due
	var proof match.Proof
	if game, _ := w.Club.Index.At(t.Place); game.Clocked {
		proof = w.Club.Examine(t.Place)
	}
	return w.Club.Update(at, func(tx *club.Tx) error { return tx.Tick(proof) })
}

func (w *Worker) abandon(_ context.Context, t task.Task, _ struct{}) error {
	return w.Commit(t, func(tx *club.Tx) error { tx.Abandon(); return nil })
}

// tally edits a crowd's board to show the votes.
func (w *Worker) tally(ctx context.Context, t task.Task, _ struct{}) error {
	var shown match.Match
	var reply *view.Reply
	err := w.Read(ctx, t, club.Origin{}, func(tx *club.Tx, s view.Scene) error {
		m, none := tx.Running()
		switch votes := none == nil && m.Voting(); {
		case !votes:
			return nil
		case m.Memo.Crowd.Board == 0 && !m.Shut(): // The board is not out yet, or its id not yet stored.
			return task.Again(time.Second)
		}
		shown, reply = m, s.Tally(m)
		return task.WaitUntil(tx.Polls().Current().Written.Add(club.EditSpacing))
	})
	if err != nil || reply == nil || shown.Memo.Crowd.Board == 0 {
		return w.Finish(t, err)
	}
	_, err = w.Edit(ctx, t.Place, shown.Memo.Crowd.Board, reply, func() bool {
		m, runs := w.runningGame(t.Place, shown.ID)
		return runs && m.Memo.Crowd.Board == shown.Memo.Crowd.Board
	})
	if err != nil {
		return w.Finish(t, err)
	}
	return w.Complete(t, func(tx *club.Tx) error { tx.Polls().RecordVotesShown(); return nil })
}

func (w *Worker) checkShut(_ context.Context, t task.Task, _ struct{}) error {
	at := w.Club.Now(t.Place)
	at.Uptime = t.Due
	return w.Club.Update(at, func(tx *club.Tx) error { tx.UpdateShut(); return nil })
}
