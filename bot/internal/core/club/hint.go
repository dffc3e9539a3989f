package club

import (
	"chessbot/bot/internal/schedule/task"
	"chessbot/storage"
)

// GiveHint searches for a hint and gives it. It runs in the queue, so the position stays as it is.
const GiveHint task.Kind[Hint] = "hint"

// A Hint is one that a member has asked for.
type Hint struct {
	Turn   Turn   `json:"turn"`
	Whole  bool   `json:"whole,omitzero"` // the move, not only its piece
	Origin Origin `json:"origin"`
	Nonce  string `json:"nonce"`
}

// AskHint owes a member a hint in the game that runs here.
func (tx *Tx) AskHint(member storage.UserID) error {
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
	t := GiveHint.New(tx.Place, Hint{TurnOf(m), again, tx.takeOrigin(), NewNonce()})
	t.Member = member
	tx.Schedule(t)
	return nil
}
