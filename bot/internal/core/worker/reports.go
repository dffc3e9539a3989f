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
func (d *Duties) promise(ctx context.Context, t task.Task, r club.Report) error {
	v, err := d.voice(ctx, t, r.Origin)
	if err == nil {
		letter := Letter{Reply: v.Promise(r), Place: t.Place, Origin: r.Origin, Nonce: r.Nonce, Owed: true, Placeholder: true}
		r.Origin.Placeholder, err = d.Send(ctx, letter)
	}
	if errors.Is(err, ErrGone) {
		d.Club.Reported(t, r)
	}
	if err != nil {
		return d.unlessGone(t, err)
	}
	return d.commit(t, func(tx *club.Tx) error { tx.Promised(t, r); return nil })
}

func (d *Duties) report(ctx context.Context, t task.Task, r club.Report) error {
	var m match.Match
	var v view.Voice
	err := d.look(ctx, t, r.Origin, func(tx *club.Tx, s view.Scene) (err error) {
		m, err = tx.Numbered(r.Game)
		v = s.Voice
		return err
	})
	// Its nonce must differ from the promise's, in case it has to be a new message.
	letter := Letter{Place: t.Place, Origin: r.Origin, Nonce: r.Nonce[1:], Owed: true}
	if err == nil {
		err = d.reports.Do(ctx, t, func() (err error) {
			letter.Reply, err = d.makeReport(ctx, t, v, m, r.Kind)
			return err
		})
	}
	if err == nil {
		// A stop waits for this: cut off, it might have arrived and yet be made again.
		_, err = d.Send(d.Club.Tasks.Finishing, letter)
	}
	if err := d.unlessGone(t, err); err != nil {
		return err
	}
	d.Club.Reported(t, r)
	return nil
}

func (d *Duties) makeReport(ctx context.Context, t task.Task, v view.Voice, m match.Match, kind club.ReportKind) (*view.Reply, error) {
	if kind == club.Animation {
		return v.Animation(m), nil
	}
	judged, err := d.Engine.Review(ctx, m.Play)
	if err != nil {
		return nil, err
	}
	sides := []chess.Color{chess.White, chess.Black}
	if side, played := m.SideOf(t.Member); played && !m.Solo() {
		sides = []chess.Color{side}
	}
	reply := v.Review(m, judged, sides...)
	if faults := judged.Costliest(sides...); len(faults) > 0 {
		err = d.keepRetry(ctx, t, m, faults[0])
	}
	return reply, err
}
