package duty

import (
	"context"
	"time"

	"chessbot/bot/internal/club"
	"chessbot/bot/internal/task"
	"chessbot/bot/internal/text"
	"chessbot/bot/internal/view"
	"chessbot/storage"
)

// threadPatience is short because Discord's limit on new threads lasts minutes.
const threadPatience = 3 * time.Second

// openThread hangs the thread on a message, which makes asking twice harmless: on
// the member's own, or else on a placeholder. The game, its board and the link are
// then one commit. Without a thread, the game starts where it was asked for.
func (d *Duties) openThread(ctx context.Context, t task.Task, plan club.ThreadPlan) error {
	v, err := d.voice(ctx, t, plan.Origin)
	if err == nil && !plan.Origin.Typed && plan.Origin.Placeholder == 0 {
		plan.Origin.Placeholder, err = d.placeAnchor(ctx, t, plan, v)
	}
	if err != nil {
		return d.finish(t, err)
	}
	anchor := plan.Origin.Placeholder
	if plan.Origin.Typed {
		anchor = plan.Origin.Request
	}
	limited, cancel := context.WithTimeout(ctx, threadPatience)
	defer cancel()
	thread, noThread := d.Outbox.OpenThread(limited, t.Place, anchor, v.ThreadName(plan.Terms))
	if noThread != nil && ctx.Err() != nil {
		return noThread // the bot is stopping, and tries again when it is back
	}
	return d.complete(t, func(tx *club.Tx) error {
		tx.Origin = plan.Origin
		return tx.StartPlanned(plan.Terms, thread)
	})
}

// placeAnchor answers an interaction with a placeholder, and stores its id in the task.
func (d *Duties) placeAnchor(ctx context.Context, t task.Task, plan club.ThreadPlan, v view.Voice) (storage.MessageID, error) {
	id, err := d.Send(ctx, Letter{
		Reply: v.Say(text.M("guide.thread_coming")), Place: t.Place, Origin: plan.Origin, Nonce: plan.Nonce, Owed: true, Placeholder: true,
	})
	if err != nil {
		return 0, err
	}
	plan.Origin.Placeholder = id
	t.Args = club.OpenThread.New(t.Place, plan).Args
	return id, d.commit(t, func(tx *club.Tx) error { t.Store(tx.Tx); return nil })
}
