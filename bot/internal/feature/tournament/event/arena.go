package event

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"chessbot/bot/internal/pairing"
	"chessbot/chess"
	"chessbot/storage"
)

const (
	// pairingDelay lets a player see their result, and others come free who are nearer in rank.
	pairingDelay = 3 * time.Second
	// rematchDelay is the wait after which the same two play again.
	rematchDelay = 30 * time.Second
	// ShortDraw is the number of plies under which a draw scores nothing in an arena.
	ShortDraw = 20
)

// Arena pairs whoever is free, for a length of time.
const Arena Format = "arena"

type arena struct{}

func (arena) traits() Traits {
	return Traits{Words: []string{"arena"}, Capacity: 256, Timed: true, TieBreak: "Perf", Columns: []string{"performance"}}
}

func (arena) read(t *Terms, words []string) (rest []string, err error) {
	t.Length, rest, err = ReadSpan("arena", words, 10*time.Second, 12*time.Hour, "45m")
	return rest, err
}

func (arena) begin(e *Event, _ *rand.Rand) error {
	e.Waiting = true
	return nil
}

func (arena) takesLateEntries(*Event) bool { return true }

// cells gives what each entrant's latest games were worth.
func (arena) cells(s *State, _ []pairing.Standing) [][]Cell {
	const latest, forAWin = 20, 2
	cells := make([][]Cell, len(s.Entrants))
	for i, scores := range s.ArenaScores() {
		for _, score := range scores[max(len(scores)-latest, 0):] {
			cells[i] = append(cells[i], Cell{Result: fmt.Sprint(score), Share: min(score/forAWin, 1), Played: true})
		}
	}
	return cells
}

func (arena) advance(s *State, p *Plan, now storage.Uptime, dice *rand.Rand) {
	if now >= s.Deadline(now) {
		s.End(Completed)
		return
	}
	opening := s.Round == 0
	if opening {
		s.Round, p.Posts = 1, append(p.Posts, Post{Kind: StandingsPost})
	}
	p.wakeBy(s.Deadline(now))
	if s.OnHold {
		return
	}
	waiting, since := s.waiting()
	ripe := opening
	for i, w := range waiting {
		if w.Avoids != pairing.Nobody && (s.Present() == 2 || now.Since(max(since[w.Player], since[w.Avoids])) >= rematchDelay) {
			waiting[i].Avoids = pairing.Nobody
		}
		ripe = ripe || now.Since(since[w.Player]) >= pairingDelay
		for _, wait := range []time.Duration{pairingDelay, rematchDelay} {
			if due := since[w.Player].Add(wait); due > now {
				p.wakeBy(due)
			}
		}
	}
	if ripe {
		for _, pair := range pairing.Arena(waiting, func() bool { return dice.IntN(2) == 0 }) {
			s.add(p, Game{Players: pair})
		}
	}
}

// waiting returns the free players in the order of their arrival, and since when each entrant has been free.
func (s *State) waiting() (free []pairing.Waiter, since []storage.Uptime) {
	all, playing := make([]pairing.Waiter, len(s.Entrants)), map[int]bool{}
	for i, e := range s.Entrants {
		all[i], since = pairing.Waiter{Player: i, Rating: e.Rating, Avoids: pairing.Nobody}, append(since, e.Since)
	}
	for _, g := range s.Games {
		for side, i := range g.Players {
			all[i].Avoids, all[i].Colours = g.Players[1-side], append(all[i].Colours, chess.Color(side))
			since[i], playing[i] = max(since[i], g.Ended), g.Open()
		}
	}
	for _, standing := range s.Standings() {
		if i := standing.Player; !playing[i] && !s.Entrants[i].Away {
			all[i].Rank = standing.Rank
			free = append(free, all[i])
		}
	}
	slices.SortStableFunc(free, func(a, b pairing.Waiter) int { return cmp.Compare(since[a.Player], since[b.Player]) })
	return free, since
}

// ArenaScores returns what each entrant's finished games were worth, in order.
func (s *State) ArenaScores() [][]float64 {
	scores, streaks := make([][]float64, len(s.Entrants)), make([]int, len(s.Entrants))
	for _, g := range s.Games {
		for side, i := range g.Players {
			outcome := g.outcome(chess.Color(side))
			score := 2 * outcome.Points()
			switch {
			case g.Open():
				continue
			case outcome == pairing.Drawn && g.Plies < ShortDraw:
				score = 0
			case streaks[i] >= 2 && outcome.Played():
				score *= 2
			}
			if outcome == pairing.Won {
				streaks[i]++
			} else if outcome != pairing.ForfeitWon {
				streaks[i] = 0
			}
			scores[i] = append(scores[i], score)
		}
	}
	return scores
}

// standings has the performance as its tie-break.
func (arena) standings(s *State) []pairing.Standing {
	all, sums, games := make([]pairing.Standing, len(s.Entrants)), make([]float64, len(s.Entrants)), make([]float64, len(s.Entrants))
	for _, g := range s.Games {
		for side, i := range g.Players {
			if outcome := g.outcome(chess.Color(side)); outcome.Played() {
				sums[i] += float64(s.Entrants[g.Players[1-side]].Rating) + 1000*outcome.Points() - 500
				games[i]++
			}
		}
	}
	for i, scores := range s.ArenaScores() {
		all[i] = pairing.Standing{Player: i, TieBreaks: []float64{math.Round(sums[i] / max(games[i], 1))}}
		for _, score := range scores {
			all[i].Points += score
		}
	}
	return pairing.Ranked(all)
}
