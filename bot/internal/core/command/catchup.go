package command

import (
	"errors"
	"slices"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/view"
	"chessbot/storage"
)

// A Gap is what was said in a game's channel while the bot was away, oldest first.
type Gap struct {
	club.Moment // All of it is timed as of the bot's return.
	Entries     []GapEntry
	// TooLong is set if there was more than the bot reads.
	TooLong bool
	// Newest is the last message of the gap, whether it was read or not.
	Newest storage.MessageID
}

// A GapEntry is a member's request, or else a board that the bot itself had posted.
type GapEntry struct {
	Request *Request
	Board   view.PostedBoard
}

// requestsPerCommit keeps a commit short when a crowd has voted.
const requestsPerCommit = 200

// CountsWhileAway reports whether a request is one that is applied if it was typed while the bot was away.
func (t *Table) CountsWhileAway(req Request) bool {
	cmd := t.read(req).Spec
	return cmd.Moves || cmd.CatchesUp
}

// CatchUp applies a gap's requests in order, and leaves one board for all of them. The caller must hold
// the place's queue, so that no timer comes first. After an error it is called again with the same gap.
//
// A request that is refused gets no answer, and no later catch-up looks at it again. It stays
// unclaimed, since a live event may still come for it and must be answered.
func (s *Service) CatchUp(gap Gap) error {
	requests, diverged, err := s.replayable(gap)
	for len(requests) > 0 && err == nil {
		// A resignation needs a slow look at the position that it is given in, so it begins a commit.
		end := min(len(requests), requestsPerCommit)
		if next := slices.IndexFunc(requests[1:end], func(r *Request) bool { return s.Table.read(*r).Spec.NeedsProof }); next >= 0 {
			end = 1 + next
		}
		if s.Table.read(*requests[0]).Spec.NeedsProof {
			requests[0].Proof = s.Club.Examine(gap.Place)
		}
		err = s.Club.Update(gap.Moment, func(tx *club.Tx) error {
			for _, req := range requests[:end] {
				s.replay(tx, *req)
			}
			return nil
		})
		requests = requests[end:]
	}
	if err != nil || !diverged && !gap.TooLong {
		return err
	}
	return s.Club.Update(gap.Moment, func(tx *club.Tx) error {
		tx.Skip(gap.Place, gap.Newest)
		tx.GiveUpReading(diverged)
		return nil
	})
}

// replay applies one missed request to the running game.
func (s *Service) replay(tx *club.Tx, req Request) {
	tx.CatchingUp = true
	_ = tx.Try(func() error { // A refusal takes the claim back too.
		if tx.Game(req.Place) == nil || req.Access.CannotSend || !tx.Claim(req.Place, req.ID) {
			return ErrIgnored
		}
		_, err := s.newCall(tx, req, s.Table.read(req)).run()
		return err
	})
	tx.Skip(req.Place, req.ID)
}

var errDryRun = errors.New("this was a dry run")

// replayable returns the requests of a gap that are safe to apply.
//
// After a restore, the channel holds boards that the database knows nothing of. As long as the typed
// requests lead to each of them, play is being read back truly. A board that they do not lead to shows
// that something else happened, such as a move from a menu. Then only the requests count that an
// earlier board has confirmed, and the gap is reported as diverged.
func (s *Service) replayable(gap Gap) (requests []*Request, diverged bool, err error) {
	restored := false
	err = s.Club.View(gap.Moment, func(tx *club.Tx) error {
		m, none := tx.Running()
		for _, e := range gap.Entries {
			if e.Request != nil {
				requests = append(requests, e.Request)
			} else if none == nil && !e.Board.Fits(m) {
				restored = true
			}
		}
		return nil
	})
	if err != nil || !restored {
		return requests, false, err
	}
	confirmed := 0
	err = s.Club.Update(gap.Moment, func(tx *club.Tx) error {
		confirmed, diverged = s.rehearse(tx, gap)
		return errDryRun
	})
	if !errors.Is(err, errDryRun) {
		return nil, false, err
	}
	if diverged {
		requests = requests[:confirmed]
	}
	return requests, diverged, nil
}

// rehearse applies a gap up to the first board that does not fit, and returns how many requests came
// before the last board that did. The caller takes its writes back.
func (s *Service) rehearse(tx *club.Tx, gap Gap) (confirmed int, diverged bool) {
	applied := 0
	for _, e := range gap.Entries {
		if e.Request != nil {
			s.replay(tx, *e.Request)
			applied++
			continue
		}
		m, _ := tx.Current() // The gap began with a game, so there is one.
		switch {
		case !e.Board.Fits(m):
			return confirmed, true
		case e.Board.Confirms(m) && m.Ending != nil:
			return applied, false
		case e.Board.Confirms(m):
			confirmed = applied
		}
	}
	return applied, false
}
