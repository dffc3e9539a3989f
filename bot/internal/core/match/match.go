// Package match is a game between people: seats, turns, clocks, offers and
// endings. It does no I/O and never reads the time.
package match

import (
	"encoding/json"
	"slices"
	"time"

	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

// A Match is a stored game at one moment. Its methods change the game in
// memory; after one has failed, discard it.
type Match struct {
	*storage.Game
	Now  storage.Uptime
	Wall time.Time
	Memo *Memo

	// Proof is about the game's position, if somebody has looked for one.
	Proof Proof
}

// A Memo is what a game holds beyond storage's own fields. It is stored as the
// game's Notes, and names no member.
type Memo struct {
	// Ledger is its entry in the ratings' history, if it has one.
	Ledger uint64 `json:"ledger,omitzero"`

	// Pause is the latest one.
	Pause        Pause         `json:"pause,omitzero"`
	PauseOffered time.Duration `json:"pause_offered,omitzero"`
	// Lines are the conditional moves of the player who waits.
	Lines []Line `json:"lines,omitempty"`
	// PublicLines are those of the Lines, or their beginnings, that were typed where the opponent could read them.
	PublicLines []Line `json:"public_lines,omitempty"`

	// ShutSince is when the bot lost the right to post in the channel, or zero while it can.
	ShutSince storage.Uptime `json:"shut_since,omitzero"`
	// ThreadLost is set from the deletion of the game's thread until the game has another.
	ThreadLost bool `json:"thread_lost,omitzero"`

	// AheadSince is the ply from which the computer has stood well ahead.
	AheadSince int `json:"ahead_since,omitzero"`
	// Hinted is one more than the revision of the last hint.
	Hinted int `json:"hinted,omitzero"`

	Event EventGame `json:"event,omitzero"`
	Crowd Crowd     `json:"crowd,omitzero"`

	// PrivateThread is set if it is played in one.
	PrivateThread bool `json:"private_thread,omitzero"`
	// ReturnGame is set if it repeats the last game's back rank.
	ReturnGame bool `json:"return_game,omitzero"`
	// TypedFEN keeps the rights that the capture rules drop, for a change to ordinary chess.
	TypedFEN string `json:"typed_fen,omitzero"`

	Odds      Odds `json:"odds,omitzero"`
	Blindfold bool `json:"blindfold,omitzero"`

	// FirstBoard is the game's first. No earlier message is a board of this game.
	FirstBoard storage.MessageID `json:"first_board,omitzero"`
	// LastBoard is the one that the next board deletes, where boards are tidied.
	LastBoard storage.MessageID `json:"last_board,omitzero"`
}

// Of returns a stored game at a moment. It fails only on a damaged record.
func Of(g *storage.Game, now storage.Uptime, wall time.Time) (Match, error) {
	m := Match{Game: g, Now: now, Wall: wall.UTC(), Memo: new(Memo)}
	if g.Notes == nil {
		return m, nil
	}
	return m, json.Unmarshal(g.Notes, m.Memo)
}

// Stored returns the game as it is to be stored.
func (m Match) Stored() *storage.Game {
	m.Notes, _ = json.Marshal(m.Memo) // Plain data always encodes.
	if string(m.Notes) == "{}" {
		m.Notes = nil
	}
	return m.Game
}

// A Player is a member as they act.
type Player struct {
	ID       storage.UserID `json:"id"`
	Name     string         `json:"name"`
	Username string         `json:"username,omitzero"` // It is set only if the Name is not all ASCII.
	// Letters are those in which their present request names pieces.
	Letters phrase.Letters `json:"-"`
}

// Seat returns a seat for the player in a state.
func (p Player) Seat(state storage.SeatState) storage.Seat {
	return storage.Seat{State: state, Member: p.ID, Name: p.Name, Username: p.Username}
}

// Begin sets the times of a game whose options and seats are filled in.
func (m Match) Begin() {
	m.Date, m.Created, m.TurnBegan = m.Wall, m.Now, m.Now
	m.TimeLeft = [2]time.Duration{m.Clock.Time, m.Clock.Time}
}

// Turn returns the side to move.
func (m Match) Turn() chess.Color { return m.Play.Position().Turn() }

// Rules returns the game's rule set.
func (m Match) Rules() chess.Rules { return m.Play.Start().Rules() }

// BothMoved reports whether each side has made a move.
func (m Match) BothMoved() bool { return m.Play.Plies() >= 2 }

// Played is what came of a member's move.
type Played struct {
	Move           chess.Move
	QueenByDefault bool
	// Answered is set if one of the opponent's lines has answered the move at once.
	Answered bool
}

// Move plays a typed move for a member, who takes the waiting seat by it if they may.
func (m Match) Move(p Player, typed string) (played Played, err error) {
	if err := m.CheckTurn(p.ID); err != nil {
		return played, err
	}
	meant, err := p.Letters.ReadMove(typed, phrase.Named)
	if err == nil {
		played.Move, err = meant.In(m.Play)
		err = m.discreet(err)
	}
	if err != nil {
		return played, err
	}
	played.QueenByDefault = played.Move.Promotion() != 0 && !meant.NamesPromotion()
	if side, waiting := m.Waiting(); waiting && side == m.Turn() {
		m.sit(side, p)
	}
	played.Answered, err = m.applyAndAnswer(played.Move)
	return played, err
}

// applyAndAnswer plays a move, and the answer to it if one of the opponent's lines has one.
func (m Match) applyAndAnswer(move chess.Move) (answered bool, err error) {
	answer := m.follow(move)
	err = m.Apply(move)
	if err != nil || answer == 0 || m.Ending != nil {
		return false, err
	}
	// The opponent has not seen the mover's offers, so their stored answer does not turn those down.
	unseen := slices.Clone(m.Offers)
	err = m.Apply(answer)
	if m.Ending == nil {
		m.Offers = unseen
	}
	return true, err
}

// Apply plays a move for the side to move, whoever sits there.
func (m Match) Apply(move chess.Move) error {
	if m.Overdue() {
		return text.Refuse(OutOfTime)
	}
	mover, timed := m.Turn(), m.ClockRuns()
	left := m.Left(mover)
	if err := m.Play.Play(move); err != nil {
		return err
	}
	if timed && !m.Clock.PerMove {
		m.TimeLeft[mover] = left + m.Clock.Increment
	}
	m.lapseOffers(mover)
	m.nextTurn()
	if outcome, over := m.Play.Outcome(); over {
		m.finish(outcome.Result, outcome.Cause, 0)
	} else if m.open(storage.DrawOffer, mover) {
		// An offer that comes with the move which allows a claim is that claim (FIDE 9.2.1, 9.3.1).
		if ground, claimable := m.Play.Claim(); claimable {
			m.finish(chess.Draw, ground, m.Seats[mover].Member)
		}
	}
	return nil
}

func (m Match) nextTurn() {
	m.Revision++
	m.RestartTurn()
}

// RestartTurn gives the side to move all the time of this turn again.
func (m Match) RestartTurn() { m.TurnBegan, m.Reminded = max(m.Now, m.TurnBegan), false }
