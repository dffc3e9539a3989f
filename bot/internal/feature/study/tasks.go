package study

import (
	"context"
	"errors"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/core/worker"
	"chessbot/bot/internal/engine"
	"chessbot/bot/internal/engine/review"
	"chessbot/bot/internal/feature/puzzles"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/puzzle"
	"chessbot/bot/internal/schedule/task"
	"chessbot/chess"
)

// sendPromise answers at once, with a placeholder that the report will replace.
func sendPromise(ctx context.Context, w *worker.Worker, t task.Task, r report) error {
	s, v, err := readReport(ctx, w, t, r)
	if err == nil {
		r.Origin.Placeholder, err = w.Send(ctx, worker.Message{
			Reply: promiseReply(v, r.Kind, s), Place: t.Place, Origin: r.Origin, Nonce: r.Nonce, Owed: true, Placeholder: true,
		})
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
	s, v, err := readReport(ctx, w, t, r)
	// Its nonce must differ from the promise's, in case it has to be a new message.
	message := worker.Message{Place: t.Place, Origin: r.Origin, Nonce: r.Nonce[1:], Owed: true}
	if err == nil {
		err = w.Reports.Do(ctx, t, func() (err error) {
			message.Reply, err = composeReport(ctx, w, t, v, s, r.Kind)
			return err
		})
	}
	if err == nil {
		// A stop waits for this send. If it were cut off, the report might have arrived and yet be made again.
		_, err = w.Send(w.Club.Tasks.Finishing, message)
	}
	if err := w.UnlessGone(t, err); err != nil {
		return err
	}
	closeReport(w.Club, t, r)
	return nil
}

// composeReport reviews the asker's own side, if they played the game, and else both.
func composeReport(ctx context.Context, w *worker.Worker, t task.Task, v view.Formatter, s subject, kind reportKind) (*view.Reply, error) {
	if kind == animation {
		return animationReply(v, s), nil
	}
	judged, err := w.Engine.Review(ctx, s.Play)
	if err != nil {
		return nil, err
	}
	sides := bothSides
	if s.isOwn() && s.own.Plays(t.Member) && !s.own.Solo() {
		side, _ := s.own.SideOf(t.Member)
		sides = []chess.Color{side}
	}
	reply := reviewReply(v, s, judged, sides)
	if faults := judged.Costliest(sides...); len(faults) > 0 && s.offersRetry() {
		err = offerRetry(ctx, w, t, s.own, faults[0])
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

// readReport returns what a report is about, with the formatter for its answer.
func readReport(ctx context.Context, w *worker.Worker, t task.Task, r report) (s subject, v view.Formatter, err error) {
	err = w.Read(ctx, t, r.Origin, func(tx *club.Tx, scene view.Scene) error {
		if v = scene.Formatter; r.Outside != nil {
			s = *r.Outside
			return nil
		}
		m, err := tx.Numbered(r.Game)
		if err == nil {
			s = ownSubject(m)
		}
		return err
	})
	return s, v, err
}

var bothSides = []chess.Color{chess.White, chess.Black}

// ReviewFile reviews one game of a PGN file, for a terminal. A fault of the file is a [text.Refusal].
func ReviewFile(ctx context.Context, e *engine.Engine, v view.Formatter, file []byte, number int) (*view.Reply, error) {
	from, err := readFile(file, number)
	if err != nil {
		return nil, explain(v, err)
	}
	s := subjectOf(from)
	if s.Play.Plies() == 0 {
		return nil, text.Refusal{Message: s.say("game.no_moves", "study.log_empty")}
	}
	judged, err := e.Review(ctx, s.Play)
	if err != nil {
		return nil, err
	}
	return reviewReply(v, s, judged, bothSides), nil
}
