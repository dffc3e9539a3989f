package duty

import (
	"context"
	"time"

	"chessbot/bot/internal/club"
	"chessbot/bot/internal/task"
	"chessbot/bot/internal/view"
	"chessbot/chess"
	"chessbot/storage"
)

// Send delivers a letter, and does what follows from its being out. All letters go this way.
func (d *Duties) Send(ctx context.Context, l Letter) (storage.MessageID, error) {
	if !l.Private || l.Origin.Typed {
		d.unanswered.Delete(l.Place)
	}
	id, err := d.Outbox.Deliver(ctx, l)
	shown, isBoard := l.Showing()
	if err != nil || !isBoard {
		return id, err
	}
	if last := shown.Memo.LastBoard; shown.Tidy && id != 0 && last != 0 && last != id && last != l.Origin.Placeholder {
		d.Club.Tasks.Add(club.Tidy.New(l.Place, last))
	}
	d.Club.Shown(shown, id)
	return id, nil
}

// edit is a letter that brings a message up to date. If that is gone, it is sent anew.
func edit(r *view.Reply, place storage.Place, message storage.MessageID) Letter {
	return Letter{Reply: r, Place: place, Origin: club.Origin{Placeholder: message}, Nonce: club.NewNonce(), Owed: true, PingIfNew: true}
}

func (d *Duties) tidy(ctx context.Context, t task.Task, board storage.MessageID) error {
	d.Outbox.Delete(ctx, t.Place, board)
	return nil
}

// An openTurn is the reply to a move against the computer, for as long as it is the
// bot's last message there. An answer that comes soon is edited into it.
type openTurn struct {
	game           storage.GameID
	board          storage.MessageID
	sent           time.Time
	queenByDefault chess.Move
}

func (d *Duties) openTurn(place storage.Place) (openTurn, bool) {
	const stillWatching = 10 * time.Second
	stored, _ := d.unanswered.Load(place)
	turn, found := stored.(openTurn)
	return turn, found && time.Since(turn.sent) <= stillWatching
}
