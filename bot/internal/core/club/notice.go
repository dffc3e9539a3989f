package club

import (
	"crypto/rand"
	"slices"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/schedule/task"
	"chessbot/chess"
	"chessbot/storage"
)

// Announce delivers a Notice. It is worded in the place's queue, so it shows the game as that commit left it.
const Announce task.Kind[Notice] = "announce"

// A NoticeKind is what has happened. It is stored.
type NoticeKind string

// The kinds of notice.
const (
	Opened NoticeKind = "opened"
	Joined NoticeKind = "joined"
	Moved  NoticeKind = "moved"
	Undone NoticeKind = "undone"
	Ended  NoticeKind = "ended"
	Paused NoticeKind = "paused"
	// Revote means that the crowd's vote starts again.
	Revote    NoticeKind = "revote"
	Reopened  NoticeKind = "reopened"  // The bot can post in the channel again.
	Relocated NoticeKind = "relocated" // The game has a new thread.
	Updated   NoticeKind = "updated"   // An offer was made or declined while the bot was away.
	Unread    NoticeKind = "unread"    // More was said while the bot was away than it reads.
	Diverged  NoticeKind = "diverged"  // A restore has lost play that cannot be read back.
	Reminded  NoticeKind = "reminded"
	Offered   NoticeKind = "offered"
	Declined  NoticeKind = "declined"
	Corrected NoticeKind = "corrected"
	// Linked means that the game is in a thread.
	Linked NoticeKind = "linked"
	// Refused means that a planned game could not start.
	Refused NoticeKind = "refused"
)

// A Notice is a message that the bot owes. It is worded when it is sent, from the
// records as they are then, and so names no member.
type Notice struct {
	Kind   NoticeKind     `json:"kind"`
	Game   storage.GameID `json:"game,omitzero"`
	Origin Origin         `json:"origin,omitzero"`
	// Nonce lets Discord drop a second send.
	Nonce string `json:"nonce"`

	// Began, Revision and Plies are the game's when the notice was made.
	Began    storage.Uptime `json:"began,omitzero"`
	Revision int            `json:"revision,omitzero"`
	Plies    int            `json:"plies,omitzero"`

	// Side is that of whoever opened or joined the game.
	Side chess.Color `json:"side,omitzero"`
	// Replaced is set if an idle game made room.
	Replaced bool `json:"replaced,omitzero"`
	// Quiet is set if the board pings nobody.
	Quiet bool `json:"quiet,omitzero"`
	// DrawDeclined is set if the computer has declined the crowd's draw.
	DrawDeclined bool `json:"spurned,omitzero"`
	OffersAlways bool `json:"offers_always,omitzero"`
	RulesUnasked bool `json:"rules_unasked,omitzero"`
	// Answered is set if the last move was the computer's, or a conditional one.
	Answered       bool              `json:"answered,omitzero"`
	QueenByDefault chess.Move        `json:"queen_by_default,omitzero"`
	Offers         []storage.Offer   `json:"offers,omitempty"`
	Thread         storage.ChannelID `json:"thread,omitzero"`
	Refusal        StoredRefusal     `json:"refusal,omitzero"`

	// Ratings are those before a correction, and after it.
	Ratings [2]storage.RatingChange `json:"ratings,omitzero"`
}

// givesTurn reports whether a turn starts with the notice's board.
func (n Notice) givesTurn() bool {
	return slices.Contains([]NoticeKind{Opened, Joined, Moved, Undone, Revote, Unread, Diverged}, n.Kind)
}

// An Origin is the request that a message answers. The zero Origin is none.
type Origin struct {
	Request storage.MessageID `json:"request,omitzero"`
	// Typed is set if it is a message, not an interaction.
	Typed bool `json:"typed,omitzero"`
	// Placeholder is an earlier answer of the bot's, whose place the message takes.
	Placeholder storage.MessageID `json:"placeholder,omitzero"`
}

// NewNonce returns a nonce that no other message has.
func NewNonce() string {
	const longest = 25
	return rand.Text()[:longest]
}

// TakeOrigin returns the request that the transaction answers, for a task that owes that answer. Only the first caller gets it.
func (tx *Tx) TakeOrigin() (origin Origin) {
	origin, tx.Origin = tx.Origin, Origin{}
	return origin
}

// announce owes this place a notice.
func (tx *Tx) announce(n Notice) {
	n.Origin, n.Nonce = tx.TakeOrigin(), NewNonce()
	if !tx.CatchingUp {
		tx.scheduleNotice(n, Announce.New(tx.Place, n))
		return
	}
	// The one notice of a catch-up is a board, and starts the turn if any of those that it replaces did.
	if n.Kind == Offered || n.Kind == Declined || n.Kind == Paused {
		n.Kind = Updated
		if earlier, err := Announce.Args(Announce.Only(tx.Place, n).Replaces(tx.Tx)); err == nil && earlier.givesTurn() {
			n.Kind, n.Side = earlier.Kind, earlier.Side
		}
	}
	tx.scheduleNotice(n, Announce.Only(tx.Place, n))
}

func (tx *Tx) scheduleNotice(n Notice, t task.Task) {
	tx.afterCommit(func() { tx.club.boards.expect(t.Place, n) })
	tx.Schedule(t)
}

// Subject returns the game that a notice is about, or no match if it is about none.
func (tx *Tx) Subject(n Notice) (match.Match, error) {
	switch n.Kind {
	case Refused:
		return match.Match{}, nil
	case Linked:
		return tx.In(n.Thread).Numbered(n.Game)
	}
	m, err := tx.Numbered(n.Game)
	// After a crash, the boards of several moves may be owed. Each shows its own move.
	if err == nil && n.Kind == Moved && n.Plies > 0 && n.Plies < m.Play.Plies() {
		m.Play.Undo(m.Play.Plies() - n.Plies)
		m.Revision, m.Ending, m.Offers = n.Revision, nil, nil
	}
	return m, err
}

// A ShownGame is a game as a board has it.
type ShownGame struct {
	match.Match
	// Tidy is set if the board deletes the game's last one.
	Tidy bool
	// Stays is set if the next board must not delete this one.
	Stays bool
}

// upgradeMarks turns the marks with which format 1 owed a board into notices.
func (tx *Tx) upgradeMarks(places []storage.Place) {
	for _, place := range places {
		mark, _ := tx.Unanswered(place)
		tx.PutUnanswered(place, storage.Unanswered{})
		if m, err := tx.In(place.Channel).Current(); err == nil {
			origin := Origin{Request: mark.ReplyTo, Typed: mark.ReplyTo != 0}
			n := Notice{Kind: Moved, Game: m.ID, Origin: origin, Nonce: mark.Nonce}
			tx.scheduleNotice(n, Announce.New(place, n))
		}
	}
}

// GiveUpReading tells the players that the bot has not read all that it missed, and starts the turn again.
func (tx *Tx) GiveUpReading(diverged bool) {
	m, err := tx.Running()
	if err != nil {
		return
	}
	n := Notice{Kind: Unread}
	if diverged {
		n.Kind = Diverged
	}
	tx.CatchingUp = true
	m.RestartTurn()
	tx.SaveAndShow(m, n)
}
