package computer

import (
	"context"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/core/worker"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/schedule/task"
	"chessbot/chess"
	"chessbot/storage"
)

// giveHint searches for a hint and gives it. It runs in the queue, so the position stays as it is.
const giveHint task.Kind[hint] = "hint"

// A hint is one that a member has asked for.
type hint struct {
	Turn club.Turn `json:"turn"`
	// Whole asks for the move, and not only for its piece.
	Whole  bool        `json:"whole,omitzero"`
	Origin club.Origin `json:"origin"`
	Nonce  string      `json:"nonce"`
}

func requestHint(c *command.Call) (*view.Reply, error) { return nil, askHint(c.Tx, c.Member.ID) }

// askHint owes a member a hint in the game that runs here.
func askHint(tx *club.Tx, member storage.UserID) error {
	m, err := tx.Running()
	if err != nil {
		return err
	}
	again, err := m.Hint(member)
	if err == nil {
		err = tx.CheckEngineHelp(member, m.Play.Position())
	}
	if err != nil {
		return err
	}
	tx.Save(m)
	t := giveHint.New(tx.Place, hint{club.TurnOf(m), again, tx.TakeOrigin(), club.NewNonce()})
	t.Member = member
	tx.Schedule(t)
	return nil
}

// hintReply names the piece to move, or the whole move.
func hintReply(v view.Formatter, p chess.Position, m chess.Move, whole bool) *view.Reply {
	if whole {
		return v.Say(text.M("hint.move", "Move", p.SAN(m), "Words", view.FactsOf(p, m, p.SAN(m)).InWords()))
	}
	return v.Say(text.M("hint.piece", "Piece", view.RoleName(p.At(m.From()).Role), "Square", m.From()))
}

func sendHint(ctx context.Context, w *worker.Worker, t task.Task, h hint) error {
	var m match.Match
	var v view.Formatter
	due := false
	err := w.Read(ctx, t, h.Origin, func(tx *club.Tx, s view.Scene) error {
		m, due = tx.Awaiting(h.Turn)
		v = s.Formatter
		return nil
	})
	message := worker.Message{Place: t.Place, Origin: h.Origin, Nonce: h.Nonce, Owed: true}
	if err == nil && due {
		err = w.Searches.Do(ctx, t, func() error {
			message.Reply = hintReply(v, m.Play.Position(), w.Engine.Hint(ctx, m.Play), h.Whole)
			return ctx.Err()
		})
	}
	if err == nil && due {
		_, err = w.Send(ctx, message)
	}
	return w.Finish(t, err)
}
