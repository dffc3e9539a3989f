package worker

import (
	"context"
	"errors"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/schedule/task"
	"chessbot/chess"
)

// promise answers at once, with a placeholder that the report will replace.
func (w *Worker) promise(ctx context.Context, t task.Task, r club.Report) error {
	v, err := w.Formatter(ctx, t, r.Origin)
	if err == nil {
		message := Message{Reply: v.Promise(r), Place: t.Place, Origin: r.Origin, Nonce: r.Nonce, Owed: true, Placeholder: true}
		r.Origin.Placeholder, err = w.Send(ctx, message)
	}
	if errors.Is(err, ErrGone) {
		w.Club.Reported(t, r)
	}
	if err != nil {
		return w.UnlessGone(t, err)
	}
	return w.Commit(t, func(tx *club.Tx) error { tx.RecordPromise(t, r); return nil })
}

func (w *Worker) report(ctx context.Context, t task.Task, r club.Report) error {
	var m match.Match
	var v view.Formatter
	err := w.Read(ctx, t, r.Origin, func(tx *club.Tx, s view.Scene) (err error) {
		m, err = tx.Numbered(r.Game)
		v = s.Formatter
		return err
	})
	// Its nonce must differ from the promise's, in case it has to be a new message.
	message := Message{Place: t.Place, Origin: r.Origin, Nonce: r.Nonce[1:], Owed: true}
	if err == nil {
		err = w.reports.Do(ctx, t, func() (err error) {
			message.Reply, err = w.makeReport(ctx, t, v, m, r.Kind)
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
	w.Club.Reported(t, r)
	return nil
}

func (w *Worker) makeReport(ctx context.Context, t task.Task, v view.Formatter, m match.Match, kind club.ReportKind) (*view.Reply, error) {
	if kind == club.Animation {
		return v.Animation(m), nil
	}
	judged, err := w.Engine.Review(ctx, m.Play)
	if err != nil {
		return nil, err
	}
	sides := []chess.Color{chess.White, chess.Black}
	if side, played := m.SideOf(t.Member); played && !m.Solo() {
		sides = []chess.Color{side}
	}
	reply := v.Review(m, judged, sides...)
	if faults := judged.Costliest(sides...); len(faults) > 0 {
		err = w.keepRetry(ctx, t, m, faults[0])
	}
	return reply, err
}
