package study

import (
	"context"
	"errors"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/core/worker"
	"chessbot/bot/internal/engine/review"
	"chessbot/bot/internal/feature/puzzles"
	"chessbot/bot/internal/puzzle"
	"chessbot/bot/internal/schedule/task"
	"chessbot/chess"
)

// sendPromise answers at once, with a placeholder that the report will replace.
func sendPromise(ctx context.Context, w *worker.Worker, t task.Task, r report) error {
	v, err := w.Formatter(ctx, t, r.Origin)
	if err == nil {
		message := worker.Message{Reply: promiseReply(v, r), Place: t.Place, Origin: r.Origin, Nonce: r.Nonce, Owed: true, Placeholder: true}
		r.Origin.Placeholder, err = w.Send(ctx, message)
	}
	if errors.Is(err, worker.ErrGone) {
		closeReport(w.Club, t, r)
	}
	if err != nil {
		return w.UnlessGone(t, err)
	}
	return w.Commit(t, func(tx *club.Tx) error { recordPromise(tx, t, r); return nil })
}

func sendReport(ctx context.Context, w *worker.Worker, t task.Task, r report) error {
	var m match.Match
	var v view.Formatter
	err := w.Read(ctx, t, r.Origin, func(tx *club.Tx, s view.Scene) (err error) {
		m, err = tx.Numbered(r.Game)
		v = s.Formatter
		return err
	})
	// Its nonce must differ from the promise's, in case it has to be a new message.
	message := worker.Message{Place: t.Place, Origin: r.Origin, Nonce: r.Nonce[1:], Owed: true}
	if err == nil {
		err = w.Reports.Do(ctx, t, func() (err error) {
			message.Reply, err = composeReport(ctx, w, t, v, m, r.Kind)
			return err
		})
	}
	if err == nil {
		// A stop waits for this: cut off, it might have arrived and yet be made again.
		_, err = w.Send(w.Club.Tasks.Finishing, message)
	}
	if err := w.UnlessGone(t, err); err != nil {
		return err
	}
	closeReport(w.Club, t, r)
	return nil
}

func composeReport(ctx context.Context, w *worker.Worker, t task.Task, v view.Formatter, m match.Match, kind reportKind) (*view.Reply, error) {
	if kind == animation {
		return animationReply(v, m), nil
	}
	judged, err := w.Engine.Review(ctx, m.Play)
	if err != nil {
		return nil, err
	}
	sides := []chess.Color{chess.White, chess.Black}
	if side, played := m.SideOf(t.Member); played && !m.Solo() {
		sides = []chess.Color{side}
	}
	reply := reviewReply(v, m, judged, sides...)
	if faults := judged.Costliest(sides...); len(faults) > 0 {
		err = offerRetry(ctx, w, t, m, faults[0])
	}
	return reply, err
}

// offerRetry stores a fault's position as a puzzle, which any move about as good as the best solves.
func offerRetry(ctx context.Context, w *worker.Worker, t task.Task, m match.Match, f review.Fault) error {
	m.Play.Undo(m.Play.Plies() - f.Ply)
	p := puzzle.From(m.Play, f.Better.Moves[:1])
	for _, good := range w.Engine.GoodMoves(ctx, m.Play) {
		if good != f.Played {
			p.Also += " " + f.Position.UCI(good)
		}
	}
	return w.Commit(t, func(tx *club.Tx) error { puzzles.KeepRetry(tx, m.ID, f.Ply, p); return ctx.Err() })
}
