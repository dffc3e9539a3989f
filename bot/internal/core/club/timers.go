package club

import (
	"time"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/schedule/task"
	"chessbot/chess"
	"chessbot/storage"
)

// These tasks follow from a running game, and so are never stored.
const (
	// Timer means that a reminder, a flag or an idle game is due.
	Timer task.Kind[struct{}] = "timer"
	// Think means that the computer is to move.
	Think task.Kind[Turn] = "think"
	// PlayComputerMove plays the move that the computer has chosen.
	PlayComputerMove task.Kind[ComputerMove] = "play"
	// Abandon means that the channel is deleted.
	Abandon task.Kind[struct{}] = "abandon"
	// Tidy means that a board has been followed by another.
	Tidy task.Kind[storage.MessageID] = "tidy"
)

// A Turn is one position of one game. An undo leads to another.
type Turn struct {
	Game     storage.GameID `json:"game"`
	Revision int            `json:"revision"`
}

// TurnOf returns a game's present turn.
func TurnOf(m match.Match) Turn { return Turn{m.ID, m.Revision} }

// A ComputerMove is the computer's move, and the turn that it is meant for.
type ComputerMove struct {
	Turn Turn
	Move chess.Move
	Took time.Duration

	// WellAhead makes the computer decline a draw.
	WellAhead bool
}

// indexGame brings memory up to date with a game as it is stored. No timer runs in the
// computer's turn, since it is not charged for waiting.
func (c *Club) indexGame(m match.Match) {
	timer, think := Timer.Only(m.Place, struct{}{}), Think.Only(m.Place, TurnOf(m))
	switch {
	case m.Ending != nil:
		c.unindexGame(m.Place)
	case m.ComputerToMove():
		c.Index.put(m, c.IdleTimeout)
		c.Tasks.Drop(timer)
		think.Member = m.Seats[m.Turn().Other()].Member
		c.Tasks.Add(think)
	default:
		c.Index.put(m, c.IdleTimeout)
		c.Tasks.Drop(think)
		timer.Due = m.Due(c.IdleTimeout)
		c.Tasks.Add(timer)
	}
}

// Tick lets a flag fall, reminds the player to move, aborts an idle game or closes a vote, if it is time.
func (tx *Tx) Tick(proof match.Proof) error {
	g := tx.Game(tx.Place)
	if g == nil {
		return nil
	}
	m := tx.Match(g)
	m.Proof = proof
	if m.Voting() && !m.Shut() && m.Now >= m.VoteCloses() {
		return tx.Polls().closePoll(m)
	}
	switch due := !m.ComputerToMove() && m.Tick(tx.club.IdleTimeout); {
	case !due: // Its board came out late, and the turn with it.
		tx.afterCommit(func() { tx.club.indexGame(m) })
	case m.Ending != nil:
		tx.SaveAndShow(m, Notice{Kind: Ended})
	default:
		tx.SaveAndShow(m, Notice{Kind: Reminded})
	}
	return nil
}

// Allowance returns how long a game's turn may last, and what ends the game then.
func (tx *Tx) Allowance(m match.Match) (time.Duration, chess.Cause) {
	return m.Allowance(tx.club.IdleTimeout)
}

// Deadline returns when a game ends unless somebody moves.
func (tx *Tx) Deadline(m match.Match) time.Time { return m.OnCalendar(m.Deadline(tx.club.IdleTimeout)) }

// Awaiting returns the game that runs here, if it is still at a turn.
func (tx *Tx) Awaiting(turn Turn) (m match.Match, ok bool) {
	m, err := tx.Running()
	return m, err == nil && TurnOf(m) == turn
}

// PlayComputerMove plays the computer's move, unless the game has changed since it was chosen.
func (tx *Tx) PlayComputerMove(t ComputerMove) error {
	m, ok := tx.Awaiting(t.Turn)
	if !ok {
		return nil
	}
	if err := m.ApplyComputerMove(t.Move, t.Took, t.WellAhead); err != nil {
		return err
	}
	tx.SaveAndShow(m, Notice{Kind: Moved, Answered: true})
	return nil
}

// ChannelDeleted says that a channel is deleted. What goes on there is dealt with in its turn.
func (c *Club) ChannelDeleted(place storage.Place) { c.Tasks.Add(Abandon.Only(place, struct{}{})) }

// Abandon ends what goes on here, since the channel is gone. A game that outlives its thread waits for
// another instead, with its time standing still.
func (tx *Tx) Abandon() {
	m, err := tx.Running()
	switch {
	case err != nil:
	case m.Memo.ThreadLost:
		return
	case m.OutlivesThread():
		m.Memo.ThreadLost = true
		m.SetShut(true)
		tx.Save(m)
		tx.Schedule(ReplaceThread.New(tx.Place, Relocation{Game: m.ID, Nonce: NewNonce()}))
		return
	default:
		m.Abort(match.ChannelDeleted, 0)
		tx.Save(m)
	}
	tx.placeDeleted()
}

// unindexGame drops from memory what followed from a place's game.
func (c *Club) unindexGame(place storage.Place) {
	c.Index.remove(place)
	c.Tasks.Drop(Timer.Only(place, struct{}{}))
	c.Tasks.Drop(Think.Only(place, Turn{}))
}
