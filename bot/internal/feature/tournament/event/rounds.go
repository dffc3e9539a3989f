package event

import (
	"slices"

	"chessbot/bot/internal/pairing"
	"chessbot/chess"
	"chessbot/storage"
)

// roundIsDue reports whether the next round is to be paired now. Once a round's games are over, it ends the
// event or begins the break.
func (s *State) roundIsDue(p *Plan, now storage.Uptime) bool {
	switch {
	case slices.ContainsFunc(s.Games, Game.Open):
	case s.Round == s.Rounds:
		s.postResults(p)
		s.End(Completed)
	case s.Round > 0 && !s.InBreak:
		s.InBreak, s.Waiting = true, true
		s.postResults(p)
		p.Posts = append(p.Posts, Post{Kind: StandingsPost})
	case s.Waiting || s.OnHold:
	case now < s.Until:
		p.wakeBy(s.Until)
	default:
		return true
	}
	return false
}

// openRound adds a round's games, and the byes that were asked for, and has them announced. If there are none, the event ends.
func (s *State) openRound(p *Plan, now storage.Uptime, pairs []pairing.Pair, byes ...Game) {
	if len(pairs) == 0 {
		s.End(NoPairing)
		return
	}
	s.addRound(p, pairs)
	for _, bye := range byes {
		s.add(p, bye)
	}
	p.post(RoundPost, s.Round, len(pairs)+len(byes), GamesOnAPage)
	p.wakeBy(now) // The round may have nothing but forfeits.
}

func (s *State) addRound(p *Plan, pairs []pairing.Pair) {
	s.Round, s.InBreak = s.Round+1, false
	for _, pair := range pairs {
		s.add(p, s.newGame(pair))
	}
}

// Listed returns a round's pairings, or for round zero all that are games.
func (s *State) Listed(round int) []Game {
	return slices.DeleteFunc(slices.Clone(s.Games), func(g Game) bool {
		return round != 0 && g.Round != round || round == 0 && g.Players[1] == pairing.Nobody
	})
}

// newGame decides a pairing at once if there is nobody to play it.
func (s *State) newGame(pair pairing.Pair) Game {
	g := Game{Round: s.Round, Players: pair}
	switch whiteAway := s.Entrants[pair[0]].Away; {
	case pair[1] == pairing.Nobody:
		g.Result = chess.NoResult
	case whiteAway && s.Entrants[pair[1]].Away:
		g.Result, g.Forfeit = chess.NoResult, true
	case whiteAway:
		g.Result, g.Forfeit = chess.BlackWins, true
	case s.Entrants[pair[1]].Away:
		g.Result, g.Forfeit = chess.WhiteWins, true
	}
	return g
}

func (s *State) postResults(p *Plan) {
	if s.Format.Traits().InRounds {
		p.post(ResultsPost, s.Round, len(s.Results(s.Round)), GamesOnAPage)
	}
}

// Results returns those of a round's pairings that are games.
func (s *State) Results(round int) []Game {
	return slices.DeleteFunc(s.Listed(round), func(g Game) bool { return !g.HasOpponent() })
}

// cellsByRound gives each entrant's pairings in order, with the opponent's place.
func (s *State) cellsByRound(standings []pairing.Standing) [][]Cell {
	cells, rows := make([][]Cell, len(s.Entrants)), rowsOf(standings)
	for _, g := range s.Games {
		if !g.HasOpponent() {
			cells[g.Players[0]] = append(cells[g.Players[0]], cellOf(pairing.Bye))
			continue
		}
		for side := range chess.Color(2) {
			cell := cellOf(g.outcome(side))
			cell.Opponent, cell.Colour = rows[g.Players[side.Other()]]+1, side
			cells[g.Players[side]] = append(cells[g.Players[side]], cell)
		}
	}
	return cells
}
