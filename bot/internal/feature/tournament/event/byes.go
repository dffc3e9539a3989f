package event

import (
	"slices"

	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/pairing"
	"chessbot/chess"
	"chessbot/storage"
)

// These are the reasons for which a bye is refused.
var (
	ErrNoByes         = text.Refuse("event.no_byes")
	ErrNoRoundLeft    = text.Refuse("event.no_round_left")
	ErrTooFewWillPlay = text.Refuse("event.too_few_will_play")
)

// ToggleBye has a member sit out the next round that is paired, or takes that back. It returns their index.
func (e *Event) ToggleBye(member storage.UserID) (at int, err error) {
	switch at = e.IndexOf(member); {
	case e.Ending != "":
		return at, ErrOver
	case !e.Format.Traits().HasByes:
		return at, ErrNoByes
	case at < 0 || e.Entrants[at].Away:
		return at, ErrNotEntered
	case e.Started && e.Round == e.Rounds:
		return at, ErrNoRoundLeft
	case !e.Entrants[at].WantsBye && e.willing() <= 2:
		return at, ErrTooFewWillPlay
	}
	e.Entrants[at].WantsBye = !e.Entrants[at].WantsBye
	return at, nil
}

// willing counts the entrants who would play in the next round.
func (e *Event) willing() (n int) {
	for _, entrant := range e.Entrants {
		if !entrant.Away && !entrant.WantsBye {
			n++
		}
	}
	return n
}

// ByeWorth returns what an entrant gets for sitting the next round out: half a point once, and never in the last round.
func (s *State) ByeWorth(entrant int) pairing.Outcome {
	if s.Round+1 == s.Rounds || slices.ContainsFunc(s.Games, func(g Game) bool { return g.Players[0] == entrant && g.SatOut != 0 }) {
		return pairing.Absent
	}
	return pairing.Excused
}

// grantByes turns the requests into pairings of the next round. If so many have left meanwhile that nobody
// would have a game, the requests lapse, since the event would else end there.
func (s *State) grantByes() (byes []Game) {
	granted := s.willing() >= 2
	for i, entrant := range s.Entrants {
		if entrant.WantsBye && granted {
			byes = append(byes, Game{Round: s.Round + 1, Players: pairing.Pair{i, pairing.Nobody}, Result: chess.NoResult,
				SatOut: s.ByeWorth(i)})
		}
		s.Entrants[i].WantsBye = false
	}
	return byes
}
