package command

import (
	"context"
	"math/rand/v2"

	"chessbot/bot/internal/engine"
	"chessbot/bot/internal/match"
	"chessbot/bot/internal/text"
	"chessbot/chess"
	"chessbot/storage"
)

// onGame runs something that no member asked for, if a game runs in the request's place.
func (s *Service) onGame(req Request, name string, step func(*call, match.Match) (*Reply, error)) Outcome {
	return s.run(req, &spec{name: name, run: func(c *call) (*Reply, error) {
		m, err := c.running()
		if err != nil {
			return nil, err
		}
		return step(c, m)
	}}, nil)
}

// Due returns when Tick next has something to do in a running game.
func (s *Service) Due(g *storage.Game) storage.Uptime { return match.Match{Game: g}.Due(s.IdleTimeout) }

// Tick lets a flag fall, reminds the player to move or aborts an idle game, if it is time.
func (s *Service) Tick(req Request) Outcome {
	return s.onGame(req, "timer", func(c *call, m match.Match) (*Reply, error) {
		if !m.Tick(s.IdleTimeout) {
			return nil, errIgnored
		}
		if m.Ending != nil {
			return c.handOver(m), nil
		}
		allowance, cause := m.Allowance(s.IdleTimeout)
		key := "guide.reminder"
		if cause == match.FlagFell {
			key = "guide.reminder_clock"
		}
		return c.handOver(m, text.M(key, "Player", c.occupant(m.Seats[m.Turn()]), "Time", text.Duration(allowance-m.Idle()))), nil
	})
}

// ChannelDeleted aborts the game in a place that is gone. There is nobody to tell.
func (s *Service) ChannelDeleted(req Request) Outcome {
	return s.onGame(req, "deleted", func(c *call, m match.Match) (*Reply, error) {
		m.Abort(match.ChannelDeleted, 0)
		c.save(m)
		return nil, nil
	})
}

// Recap returns the board of a place whose last change was saved but not answered.
func (s *Service) Recap(req Request) (out Outcome) {
	recap := &spec{name: "recap", run: func(c *call) (*Reply, error) {
		mark, marked := c.tx.Unanswered(c.Place)
		m, err := c.current()
		if !marked || err != nil {
			return nil, errIgnored
		}
		r := c.show(m)
		c.pingToMove(r, m)
		c.out.Answer, c.out.Marked = mark, true
		return r, nil
	}}
	return s.view(req, recap, nil, "fault.internal")
}

// A Thought is the computer's move, and the position that it is meant for.
type Thought struct {
	game     storage.GameID
	revision int
	move     chess.Move
}

// Think chooses the computer's move, if it is to move in a place. It is slow, and changes nothing.
func (s *Service) Think(ctx context.Context, place storage.Place) (t Thought, ok bool) {
	g := s.snapshot(place)
	if g == nil || !(match.Match{Game: g}).ComputerToMove() {
		return Thought{}, false
	}
	level := engine.Level(g.Seats[g.Play.Position().Turn()].Level)
	move := s.Engine.Move(ctx, g.Play, level, rand.New(rand.NewPCG(s.Random(), 0)))
	return Thought{g.ID, g.Revision, move}, ctx.Err() == nil
}

// PlayThought plays the computer's move, unless the game has changed since it was chosen.
func (s *Service) PlayThought(req Request, t Thought) Outcome {
	return s.onGame(req, "computer", func(c *call, m match.Match) (*Reply, error) {
		if m.ID != t.game || m.Revision != t.revision {
			return nil, errIgnored
		}
		if err := m.Apply(t.move); err != nil {
			return nil, err
		}
		return c.handOver(m), nil
	})
}
