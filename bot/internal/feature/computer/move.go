package computer

import (
	"context"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/worker"
	"chessbot/bot/internal/engine/level"
	"chessbot/bot/internal/schedule/task"
)

// think chooses the computer's move, and leaves playing it to the game's queue. So
// a move that cannot be saved is tried again without another search.
func think(ctx context.Context, w *worker.Worker, t task.Task, turn club.Turn) error {
	var m match.Match
	due := false
	err := w.Club.View(w.Club.Now(t.Place), func(tx *club.Tx) error {
		m, due = tx.Awaiting(turn)
		return nil
	})
	if err != nil || !due {
		return err
	}
	toChoose, pool := level.Turn{Game: m.Play, Level: level.Level(m.Seats[m.Turn()].Level), Vary: !m.FromFEN,
		Time: m.ThinkingTime()}, w.Searches
	if w.Engine.UsesProgram(toChoose) {
		pool = w.Programs
	}
	return pool.Do(ctx, t, func() error {
		began := w.Club.Now(t.Place).Uptime
		toChoose.Dice = w.Club.Dice()
		line := w.Engine.Move(ctx, toChoose)
		if ctx.Err() == nil {
			now := w.Club.Now(t.Place).Uptime
			thought := club.ComputerMove{Turn: turn, Move: line.Moves[0], Took: now.Since(began), WellAhead: line.Score >= level.TwoPawns}
			w.Club.Tasks.Add(club.PlayComputerMove.New(t.Place, thought).At(now))
		}
		return ctx.Err()
	})
}

func playChosen(_ context.Context, w *worker.Worker, t task.Task, thought club.ComputerMove) error {
	return w.Commit(t, func(tx *club.Tx) error { return tx.PlayComputerMove(thought) })
}
