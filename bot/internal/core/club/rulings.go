package club

import (
	"slices"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/schedule/task"
	"chessbot/chess"
	"chessbot/storage"
)

// ApplyRuling ends a game for an admin who asked elsewhere, and who is the task's Member.
const ApplyRuling task.Kind[Ruling] = "intervene"

// An Ruling is a ruling, an abort, or with neither what "end" does.
type Ruling struct {
	Game   storage.GameID `json:"game"`
	Result chess.Result   `json:"ruling,omitzero"`
	Abort  bool           `json:"abort,omitzero"`
}

func (i Ruling) step(admin storage.UserID) func(match.Match) (*storage.Offer, error) {
	return func(m match.Match) (*storage.Offer, error) {
		switch {
		case m.ID != i.Game:
			return nil, text.Refuse(UnknownGame, "N", uint64(i.Game))
		case i.Result != "":
			return nil, m.Rule(admin, true, i.Result)
		case i.Abort:
			m.Abort(match.Stopped, admin)
			return nil, nil
		}
		return m.End(admin, true)
	}
}

// Anywhere returns the game with an id, whether it has finished or runs in any channel.
func (tx *Tx) Anywhere(id storage.GameID) (match.Match, error) {
	for _, place := range tx.club.Index.Places(tx.Place.Server, func(l Listing) bool { return l.Game == id }) {
		return tx.In(place.Channel).Numbered(id)
	}
	return tx.Numbered(id)
}

// ScheduleRuling checks an intervention now, and leaves it to the game's own queue. The match is spent.
func (tx *Tx) ScheduleRuling(m match.Match, admin storage.UserID, i Ruling) error {
	i.Game = m.ID
	if _, err := i.step(admin)(m); err != nil {
		return err
	}
	t := ApplyRuling.New(m.Place, i)
	t.Member = admin
	tx.Schedule(t)
	return nil
}

// ApplyRuling carries one out, unless the game has moved on and no longer allows it.
func (tx *Tx) ApplyRuling(i Ruling, admin storage.UserID) {
	_ = tx.Try(func() error { return tx.Propose(i.step(admin)) })
}

// AbortAll has a member's games and challenges aborted, other than an event's and the moderator's own. It returns how many.
func (tx *Tx) AbortAll(member, moderator storage.UserID) (aborted int) {
	games := slices.Collect(tx.Matches(member))
	for _, channel := range tx.Polls().crowdsOf(member) {
		if m, err := tx.In(channel).Running(); err == nil && !m.Plays(member) && !m.Memo.Crowd.Contested {
			games = append(games, m)
		}
	}
	for _, m := range games {
		if !m.Plays(moderator) && !m.InEvent() && tx.ScheduleRuling(m, moderator, Ruling{Abort: true}) == nil {
			aborted++
		}
	}
	return aborted
}
