package event

import (
	"math/rand/v2"

	"chessbot/storage"
)

// League is a round robin with a slow clock, whose games all begin at once.
const League Format = "league"

type league struct{ roundRobin }

func (l league) traits() Traits {
	t := l.roundRobin.traits()
	t.Words, t.Capacity, t.InRounds, t.Slow, t.WhenSlow, t.WhenFast = []string{"league"}, 10, false, true, "", RoundRobin
	return t
}

func (league) advance(s *State, p *Plan, now storage.Uptime, _ *rand.Rand) {
	if !s.roundIsDue(p, now) {
		return
	}
	for s.Round < s.Rounds {
		s.addRound(p, s.bergerRound())
	}
	p.post(RoundPost, 0, len(s.Listed(0)), GamesOnAPage)
	p.Posts = append(p.Posts, Post{Kind: StandingsPost})
	p.wakeBy(now)
}
