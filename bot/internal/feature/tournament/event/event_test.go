package event

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"chessbot/bot/internal/pairing"
	"chessbot/chess"
	"chessbot/storage"
)

// begun returns an event of so many entrants, the strongest first, with boards enough.
func begun(t *testing.T, terms Terms, entrants int) *State {
	s := &State{Event: New(1, terms, time.Time{})}
	for i := range entrants {
		s.Boards = append(s.Boards, Board{Thread: storage.ChannelID(10 + i)})
		if err := s.Enter(Entrant{Member: storage.UserID(i + 1), Rating: 2000 - i}); err != nil {
			t.Fatal(err)
		}
	}
	if err := s.Begin(1, rand.New(rand.NewPCG(1, 1))); err != nil {
		t.Fatal(err)
	}
	return s
}

// at takes a step at a time, and lets a break or an arena begin as if its message were out at once.
func (s *State) at(seconds int) Plan {
	now := storage.Uptime(1).Add(time.Duration(seconds) * time.Second)
	p := s.Advance(now, time.Time{}, rand.New(rand.NewPCG(1, 1)))
	s.StartTimer(now)
	return p
}

// decide gives each open game to the entrant who joined first.
func (s *State) decide(seconds int) {
	for i, g := range s.Games {
		if g.Open() {
			s.Games[i].Result, s.Games[i].Ended = chess.WhiteWins, storage.Uptime(1).Add(time.Duration(seconds)*time.Second)
			if s.Entrants[g.Players[1]].Member < s.Entrants[g.Players[0]].Member {
				s.Games[i].Result = chess.BlackWins
			}
		}
	}
}

func TestHowManyRounds(t *testing.T) {
	for _, c := range []struct {
		terms            Terms
		entrants, rounds int
		format           Format
	}{
		{Terms{Format: Swiss}, 9, 5, Swiss},
		{Terms{Format: Swiss}, 8, 4, Swiss},
		{Terms{Format: Swiss}, 3, 3, RoundRobin},
		{Terms{Format: Swiss, Rounds: 6}, 6, 5, RoundRobin},
		{Terms{Format: League, Double: true}, 4, 6, League},
	} {
		s := begun(t, c.terms, c.entrants)
		for step := 0; s.Ending == "" && step < 50; step++ {
			s.at(0)
			s.decide(0)
		}
		if s.Round != c.rounds || s.Format != c.format || s.Ending != Completed || s.Entrants[s.Winners[0]].Member != 1 {
			t.Errorf("%+v with %d: got %+v", c.terms, c.entrants, s.Event)
		}
	}
}

func TestALeaverOfARoundRobinCountsFromHalfTheirGames(t *testing.T) {
	for played, want := range map[int]float64{1: 2, 2: 3} {
		s := begun(t, Terms{Format: RoundRobin}, 4)
		for s.Ending == "" {
			s.at(0)
			s.decide(0)
			if s.Round == played {
				_ = s.Leave(4, 0) // or they have left already
			}
		}
		if got := s.Standings()[0].Points; got != want {
			t.Errorf("after %d games: the winner has %v, want %v", played, got, want)
		}
	}
}

func TestArenaScores(t *testing.T) {
	win, draw := Game{Result: chess.WhiteWins}, Game{Result: chess.Draw, Plies: ShortDraw}
	forfeit, short := Game{Result: chess.WhiteWins, Forfeit: true}, Game{Result: chess.Draw, Plies: ShortDraw - 1}
	for want, games := range map[string][]Game{
		"[2 2 4 2 2]": {win, win, win, draw, win},
		"[2 2 2 2 4]": {win, forfeit, win, forfeit, win},
		"[2 2 0 1]":   {win, win, short, draw, {}},
	} {
		s := begun(t, Terms{Format: Arena}, 2)
		for _, g := range games {
			g.Players = pairing.Pair{0, 1}
			s.Games = append(s.Games, g)
		}
		if got := fmt.Sprint(s.ArenaScores()[0]); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAnArenaRepeatsAPairOnlyAfterAWait(t *testing.T) {
	s := begun(t, Terms{Format: Arena, Length: time.Hour}, 4)
	s.at(0)
	s.Games[0].Result, s.Games[0].Ended = chess.Draw, storage.Uptime(1).Add(10*time.Second)
	if p := s.at(39); len(p.Changed) > 0 || p.Wake.Since(1) != 40*time.Second {
		t.Errorf("after 29 seconds: %+v", p)
	}
	if p := s.at(40); len(p.Changed) != 1 || s.Games[2].Board != 1 {
		t.Errorf("after 30 seconds: %+v", s.Games)
	}
}
