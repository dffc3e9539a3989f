package club

import (
	"cmp"
	"slices"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

// Move plays a typed move in the game that runs here.
func (tx *Tx) Move(p match.Player, typed string) error {
	m, err := tx.Running()
	if err != nil {
		return err
	}
	wasFull := m.Full()
	_, challenged := m.Invited()
	played, err := m.Move(p, typed)
	if err == nil && !wasFull && m.Full() {
		err = tx.admit(m, p.ID, challenged)
	}
	if err == nil {
		err = tx.checkPractice(m, p.ID, m.Play.Position())
	}
	if err != nil {
		return err
	}
	n := Notice{Kind: Moved, Answered: played.Answered}
	if played.QueenByDefault {
		n.QueenByDefault = played.Move
	}
	tx.SaveAndShow(m, n)
	return nil
}

// Join gives a member the waiting seat.
func (tx *Tx) Join(p match.Player) error {
	m, err := tx.Running()
	if err != nil {
		return err
	}
	side, _ := m.Waiting()
	// A challenged member whose turn it is has been pinged for that already.
	challenged := m.Seats[side].State == storage.Invited
	pinged := challenged && side == m.Turn()
	if err := m.Join(p); err != nil {
		return err
	}
	if err := tx.admit(m, p.ID, challenged); err != nil {
		return err
	}
	tx.SaveAndShow(m, Notice{Kind: Joined, Side: side, Quiet: pinged})
	return nil
}

// admit applies the limits to a member who has just taken the second seat.
func (tx *Tx) admit(m match.Match, member storage.UserID, challenged bool) error {
	side, _ := m.SideOf(member)
	starter := tx.challenger(m, side)
	if challenged {
		pings.Delete(tx.Tx, tx.Place.Server, uint64(member), uint64(starter))
	} else if slices.Contains(tx.Preferences(starter).Blocked, member) {
		return text.Refuse(Unwelcome)
	}
	if err := cmp.Or(tx.CheckMember(member), tx.checkGameLimit(member)); err != nil || !m.Rated {
		return err
	}
	return tx.Ratings().countRated(m.Seats[0].Member, m.Seats[1].Member)
}

// Propose runs a step on the game that runs here. It either takes effect, or
// returns an offer, for which the opponent is asked.
func (tx *Tx) Propose(step func(match.Match) (*storage.Offer, error)) error {
	m, err := tx.Running()
	if err != nil {
		return err
	}
	revision := m.Revision
	offer, err := step(m)
	switch {
	case err != nil:
		return err
	case offer != nil:
		tx.SaveAndShow(m, Notice{Kind: Offered, Offers: []storage.Offer{*offer}})
	case m.Ending != nil:
		tx.SaveAndShow(m, Notice{Kind: Ended})
	case m.Revision != revision:
		tx.SaveAndShow(m, Notice{Kind: Undone})
	default:
		tx.SaveAndShow(m, Notice{Kind: Paused})
	}
	return nil
}

// Decline turns down the challenge to a member, or their opponent's offers: of one kind, or all for "".
func (tx *Tx) Decline(member storage.UserID, only storage.OfferKind) error {
	m, err := tx.Running()
	if err != nil {
		return err
	}
	declined, err := m.Decline(member, only)
	switch {
	case err != nil:
		return err
	case m.Ending != nil:
		tx.SaveAndShow(m, Notice{Kind: Ended})
	default:
		tx.SaveAndShow(m, Notice{Kind: Declined, Offers: declined})
	}
	return nil
}
