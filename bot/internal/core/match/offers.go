package match

import (
	"slices"

	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

// Draw claims, accepts or offers a draw. It returns the offer if it made one.
func (m Match) Draw(member storage.UserID) (*storage.Offer, error) {
	side, seated := m.SideOf(member)
	if !seated {
		return nil, text.Refuse(NotAPlayer)
	}
	return m.draw(side, member)
}

func (m Match) draw(side chess.Color, member storage.UserID) (*storage.Offer, error) {
	if ground, ok := m.Play.Claim(); ok {
		m.finish(chess.Draw, ground, member)
		return nil, nil
	}
	if m.Memo.AheadSince != 0 {
		return nil, text.Refuse(ComputerPlaysOn)
	}
	return m.agree(storage.DrawOffer, side, func() { m.finish(chess.Draw, Agreement, member) })
}

// Undo accepts or offers a take-back. It returns the offer if it made one.
func (m Match) Undo(member storage.UserID) (*storage.Offer, error) {
	if m.HasCrowd() {
		return nil, text.Refuse(NotWithACrowd)
	}
	side, seated := m.SideOf(member)
	if !seated {
		return nil, text.Refuse(NotAPlayer)
	}
	if m.InEvent() {
		return nil, text.Refuse(NotInAnEvent)
	}
	if m.Rated {
		return nil, text.Refuse(NoUndoWhenRated)
	}
	asker := side
	if m.Solo() || m.open(storage.UndoOffer, side.Other()) {
		asker = side.Other()
	}
	plies := 1
	if asker == m.Turn() {
		plies = 2 // Their move has been answered.
	}
	if m.Play.Plies() < plies {
		return nil, text.Refuse(NothingToUndo)
	}
	return m.agree(storage.UndoOffer, side, func() {
		m.chargeTurn()
		m.Play.Undo(plies)
		if m.Play.Plies() < m.Memo.AheadSince {
			m.Memo.AheadSince = 0
		}
		m.Offers = nil
		m.ClearLines()
		m.nextTurn()
	})
}

// agree acts if the opponent has offered the same or there is none to ask, and
// else makes the offer.
func (m Match) agree(kind storage.OfferKind, side chess.Color, act func()) (*storage.Offer, error) {
	offer := storage.Offer{Kind: kind, By: side, Revision: m.Revision}
	declined := offer
	declined.Declined = true
	switch {
	case m.Alone() || m.open(kind, side.Other()):
		act()
		return nil, nil
	case !m.Full():
		return nil, text.Refuse(NoOpponentYet)
	case m.open(kind, side):
		return nil, text.Refuse(AlreadyOffered, "Player", m.Seats[side.Other()])
	case slices.Contains(m.Offers, declined):
		return nil, text.Refuse(AlreadyDeclined, "Player", m.Seats[side.Other()])
	}
	m.Offers = append(m.Offers, offer)
	return &offer, nil
}

func (m Match) open(kind storage.OfferKind, by chess.Color) bool {
	return slices.ContainsFunc(m.Offers, func(o storage.Offer) bool { return o.Kind == kind && o.By == by && !o.Declined })
}

// OpenOffers returns those that wait for an answer.
func (m Match) OpenOffers() []storage.Offer {
	return slices.DeleteFunc(slices.Clone(m.Offers), func(o storage.Offer) bool {
		return o.Declined || o.Kind == ResumeOffer && !m.Paused()
	})
}

// OfferTo returns the one offer that waits for a member.
func (m Match) OfferTo(member storage.UserID) (storage.Offer, error) {
	offers := slices.DeleteFunc(m.OpenOffers(), func(o storage.Offer) bool { return m.Seats[o.By.Other()].Member != member })
	switch len(offers) {
	case 0:
		return storage.Offer{}, text.Refuse(NothingToAccept)
	case 1:
		return offers[0], nil
	}
	return storage.Offer{}, text.Refuse(TwoOffers)
}

// Decline turns down the challenge to a member, or their opponent's offers: of
// one kind, or all for "". It returns the offers.
func (m Match) Decline(member storage.UserID, only storage.OfferKind) (declined []storage.Offer, err error) {
	side, seated := m.SideOf(member)
	if _, invited := m.Invited(); invited && !seated {
		if err := m.CheckJoin(member); err != nil {
			return nil, err
		}
		m.Abort(Declined, member)
		return nil, nil
	}
	for i, o := range m.Offers {
		if seated && o.By != side && !o.Declined && (only == "" || o.Kind == only) {
			m.Offers[i].Declined = true
			declined = append(declined, o)
		}
	}
	if len(declined) == 0 {
		return nil, text.Refuse(NothingOffered)
	}
	return declined, nil
}

// lapseOffers keeps only what outlasts a move: the mover's own open offers, but for an undo.
func (m Match) lapseOffers(mover chess.Color) {
	m.Offers = slices.DeleteFunc(m.Offers, func(o storage.Offer) bool {
		return o.Declined || o.By != mover || o.Kind == storage.UndoOffer
	})
}
