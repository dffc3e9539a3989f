package club

import (
	"context"
	"slices"
	"time"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/schedule/task"
	"chessbot/storage"
)

// The tasks that follow from forgetting their Member.
const (
	ForgetMember task.Kind[Erasure]  = "forget"        // It goes on where one commit could not rewrite all games.
	ExpireLimits task.Kind[struct{}] = "expire limits" // It removes the limits that outlasted the forgetting.
)

// An Erasure is a member's request to be forgotten.
type Erasure struct {
	Origin
	Moderator bool `json:"moderator,omitzero"` // They could otherwise correct their own games afterwards.
}

// ownGames holds, by forgotten moderator and game, until when the game could be corrected.
var ownGames = storage.Table[time.Time]{Name: "own games"}

// gamesPerCommit keeps a commit of Forget or DeleteServer to a few milliseconds.
const gamesPerCommit = 200

// CheckForget returns why a member cannot be forgotten now, or nil.
func (tx *Tx) CheckForget(member storage.UserID) error {
	for range tx.Matches(member) {
		return text.Refuse(StillPlaying)
	}
	return tx.check(func(h Hooks) error {
		if h.CheckForget == nil {
			return nil
		}
		return h.CheckForget(tx, member)
	})
}

// Forget removes a member from the server's records. If that takes more than one
// commit it reports false, and leaves the rest to a Forgetting task.
func (tx *Tx) Forget(member storage.UserID, moderator bool) (done bool) {
	if _, done = tx.forgetSome(member, moderator); !done {
		t := ForgetMember.New(tx.Place, Erasure{tx.TakeOrigin(), moderator})
		t.Member = member
		tx.Schedule(t)
	}
	return done
}

// forgetSome does one commit's worth of forgetting, and returns the topics of which it found something.
func (tx *Tx) forgetSome(member storage.UserID, moderator bool) (found []Topic, done bool) {
	keepBan := func(g *storage.Game) {
		m, until := tx.Match(g), g.Ending.Date.Add(correctableFor)
		if moderator && m.BetweenMembers() && m.Plays(member) && until.After(tx.Wall) {
			ownGames.Put(tx.Tx, until, tx.Place.Server, uint64(member), uint64(g.ID))
		}
	}
	if tx.Wrote(func() { done = tx.Anonymise(tx.Place.Server, member, gamesPerCommit, keepBan) }) {
		found = append(found, AboutGames)
	}
	if !done {
		return found, false
	}
	for _, t := range tx.club.allTables() {
		if t.forget != nil && tx.Wrote(func() { t.forget(tx, member) }) {
			found = append(found, t.topic)
		}
	}
	tx.ExpireLimits(member)
	return found, true
}

// ExpireLimits removes the limits on a member that have ended, and waits for the end of the others.
func (tx *Tx) ExpireLimits(member storage.UserID) {
	t := ExpireLimits.Keyed(tx.ServerPlace(), uint64(member), struct{}{})
	t.Member = member
	for _, listed := range tx.club.allTables() {
		if listed.expire != nil {
			t.NotBefore = earlier(t.NotBefore, listed.expire(tx, member))
		}
	}
	if !t.NotBefore.IsZero() {
		tx.Schedule(t)
	}
	tx.NoteErasure(tx.Wall)
}

// forgetInTasks drops the games that are planned with a member, and keeps all else without their id.
func (tx *Tx) forgetInTasks(member storage.UserID) {
	for _, t := range slices.Collect(task.Stored(tx.Tx, tx.Place.Server)) {
		plan, err := OpenThread.Args(t)
		if err != nil {
			plan, err = StartPlanned.Args(t)
		}
		switch {
		case err == nil && (t.Member == member || plan.Terms.Opponent.Member == member):
			tx.Done(t)
		case t.Member == member && t.Kind != string(ExpireLimits):
			t.Member = 0
			t.Store(tx.Tx)
		}
	}
}

// ForgetEverywhere forgets a member in a server without their asking: it aborts their running games and takes them
// out of events first. It returns the topics of which it found something. Nothing else may be using the club.
func (c *Club) ForgetEverywhere(ctx context.Context, server storage.ServerID, member storage.UserID) (found []Topic, err error) {
	for done := false; !done && err == nil; {
		err = c.Update(c.Now(storage.Place{Server: server}), func(tx *Tx) error {
			for _, m := range slices.Collect(tx.Matches(member)) {
				m.Abort(match.PlayerForgotten, 0)
				tx.In(m.Place.Channel).SaveAndShow(m, Notice{Kind: Ended, Quiet: true})
			}
			tx.RemoveMember(member, 0)
			var some []Topic
			some, done = tx.forgetSome(member, false)
			found = append(found, some...)
			return nil
		})
	}
	if err == nil && server.Direct() && len(found) > 0 { // All that is stored of a DM is about its one member.
		err = c.DeleteServer(ctx, server)
	}
	return slices.DeleteFunc(c.Topics(), func(topic Topic) bool { return !slices.Contains(found, topic) }), err
}
