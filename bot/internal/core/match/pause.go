package match

import (
	"slices"
	"time"

	"chessbot/bot/internal/lang/text"
	"chessbot/storage"
)

// The offers to let the game's time stand still, and to let it run again.
const (
	PauseOffer  storage.OfferKind = "pause"
	ResumeOffer storage.OfferKind = "resume"
)

// The lengths of a pause.
const (
	ShortestPause = 10 * time.Second
	UsualPause    = 3 * 24 * time.Hour
	LongestPause  = 14 * 24 * time.Hour
)

// A Pause is a stretch of time that counts for nobody.
type Pause struct {
	From  storage.Uptime `json:"from"`
	Until storage.Uptime `json:"until"`
}

// within returns how much of a stretch is paused.
func (p Pause) within(from, until storage.Uptime) time.Duration {
	return max(min(until, p.Until).Since(max(from, p.From)), 0)
}

// Paused reports whether the game's time stands still.
func (m Match) Paused() bool { return m.Ending == nil && m.Now < m.Memo.Pause.Until }

// OfferPause accepts or offers a pause. A length of zero is the one on offer, or else the usual one.
func (m Match) OfferPause(member storage.UserID, length time.Duration) (*storage.Offer, error) {
	side, seated := m.SideOf(member)
	answers := m.open(PauseOffer, side.Other())
	switch {
	case m.HasCrowd():
		return nil, text.Refuse(NotWithACrowd)
	case !seated:
		return nil, text.Refuse(NotAPlayer)
	case m.InEvent():
		return nil, text.Refuse(NotInAnEvent)
	case m.Fast():
		return nil, text.Refuse(TooFast)
	case answers && length != 0 && length != m.Memo.PauseOffered:
		return nil, text.Refuse(OtherPauseOffered, "Player", m.Seats[side.Other()])
	case !answers && length == 0:
		m.Memo.PauseOffered = UsualPause
	case !answers:
		m.Memo.PauseOffered = length
	}
	return m.agree(PauseOffer, side, func() {
		// An earlier pause in this turn is folded into the turn's start.
		m.TurnBegan = m.TurnBegan.Add(m.Memo.Pause.within(m.TurnBegan, m.Now))
		m.Memo.Pause, m.Memo.PauseOffered = Pause{m.Now, m.Now.Add(m.Memo.PauseOffered)}, 0
		m.dropOffers(PauseOffer)
		m.dropOffers(ResumeOffer)
	})
}

// OfferResume accepts or offers to end a pause.
func (m Match) OfferResume(member storage.UserID) (*storage.Offer, error) {
	side, seated := m.SideOf(member)
	switch {
	case !seated:
		return nil, text.Refuse(NotAPlayer)
	case !m.Paused():
		return nil, text.Refuse(NotPaused)
	}
	return m.agree(ResumeOffer, side, func() {
		m.Memo.Pause.Until = m.Now
		m.dropOffers(ResumeOffer)
	})
}

func (m Match) dropOffers(kind storage.OfferKind) {
	m.Offers = slices.DeleteFunc(m.Offers, func(o storage.Offer) bool { return o.Kind == kind })
}
