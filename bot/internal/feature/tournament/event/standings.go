package event

import (
	"cmp"
	"slices"

	"chessbot/bot/internal/pairing"
	"chessbot/chess"
)

func (g Game) outcome(side chess.Color) pairing.Outcome {
	forfeit := g.Forfeit || g.Result == chess.NoResult
	switch {
	case g.Open():
		return pairing.Pending
	case g.Result == chess.Draw:
		return pairing.Drawn
	case g.Result == side.Wins() && forfeit:
		return pairing.ForfeitWon
	case g.Result == side.Wins():
		return pairing.Won
	case forfeit:
		return pairing.ForfeitLost
	}
	return pairing.Lost
}

// Sheet returns the cross table of an event in rounds, and the entrant that each of its players is.
func (s *State) Sheet() (t pairing.Tournament, order []int) {
	for i := range s.Entrants {
		order = append(order, i)
	}
	free := pairing.Absent // Without byes, one who has no opponent rests.
	if s.Format.Traits().HasByes {
		slices.SortStableFunc(order, func(a, b int) int { return bySeed(s.Entrants[a], s.Entrants[b]) })
		free = pairing.Bye
	}

	t = pairing.Tournament{Planned: s.Rounds, FirstColour: s.FirstColour}
	numberOf := make([]int, len(order))
	for number, i := range order {
		e := s.Entrants[i]
		p := pairing.Player{Number: number + 1, Name: e.Name, Rating: e.Rating,
			Cells: slices.Repeat([]pairing.Cell{pairing.Without(pairing.Absent)}, s.Round)}
		if e.Late {
			p.Cells[0] = pairing.Without(pairing.Excused)
		}
		t.Players, numberOf[i] = append(t.Players, p), number
	}
	playing := s.Ending == "" && s.Format.Traits().HasByes && slices.ContainsFunc(s.Games, Game.Open)
	for _, g := range s.Games {
		if !g.HasOpponent() {
			outcome := cmp.Or(g.SatOut, free)
			if playing && g.Round == s.Round { // A bye counts only when its round ends.
				outcome = pairing.Pending
			}
			t.Players[numberOf[g.Players[0]]].Cells[g.Round-1] = pairing.Without(outcome)
			continue
		}
		for side := range chess.Color(2) {
			t.Players[numberOf[g.Players[side]]].Cells[g.Round-1] = pairing.Cell{Opponent: numberOf[g.Players[side.Other()]],
				Colour: side, Outcome: g.outcome(side)}
		}
	}
	return t, order
}

// Standings returns the entrants, best first. Their Player is an index of Entrants.
func (s *State) Standings() []pairing.Standing { return systems[s.Format].standings(s) }

// FindWinners returns the entrants in first place, or nobody if no game has a result.
func (s *State) FindWinners() (entrants []int) {
	if !slices.ContainsFunc(s.Games, func(g Game) bool { return !g.Open() && g.Result != chess.NoResult }) {
		return nil
	}
	if s.Format.Traits().HasTeams {
		return s.winningTeam()
	}
	for _, standing := range s.Standings() {
		if standing.Rank == 1 {
			entrants = append(entrants, standing.Player)
		}
	}
	return entrants
}

// Settle records the winners and the places of an event that is over. A correction calls for it again.
func (s *State) Settle() {
	played := map[int]bool{}
	for _, g := range s.Games {
		if g.HasOpponent() && g.outcome(chess.White).Played() {
			played[g.Players[0]], played[g.Players[1]] = true, true
		}
	}
	s.Winners, s.Places = s.FindWinners(), make([]int, len(s.Entrants))
	if len(played) == 0 {
		return
	}
	for _, standing := range s.Standings() {
		if played[standing.Player] {
			s.Places[standing.Player] = standing.Rank
		}
	}
}

// bySeed orders entrants by rating, the best first. A stable sort leaves equals in their order of joining.
func bySeed(a, b Entrant) int { return cmp.Compare(b.Rating, a.Rating) }
