package match

import (
	"slices"
	"time"

	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

// SideOf returns where a member sits. In a solo game that is the side to move.
func (m Match) SideOf(member storage.UserID) (side chess.Color, seated bool) {
	for _, side := range [...]chess.Color{m.Turn(), m.Turn().Other()} {
		if seat := m.Seats[side]; seat.State == storage.Taken && seat.Member == member {
			return side, true
		}
	}
	return 0, false
}

// Plays reports whether a member has a seat.
func (m Match) Plays(member storage.UserID) bool {
	_, seated := m.SideOf(member)
	return seated
}

// Waiting returns the seat that nobody has taken yet, if there is one.
func (m Match) Waiting() (side chess.Color, ok bool) {
	for side, seat := range m.Seats {
		if seat.State == storage.Vacant || seat.State == storage.Invited {
			return chess.Color(side), true
		}
	}
	return 0, false
}

// Full reports whether no seat is waiting.
func (m Match) Full() bool {
	_, waiting := m.Waiting()
	return !waiting
}

// Solo reports whether one member plays both sides.
func (m Match) Solo() bool { return m.Seats[0].State == storage.Taken && m.Seats[0] == m.Seats[1] }

// Alone reports whether the game has no second member: it is solo, or against the computer.
func (m Match) Alone() bool { return m.Solo() || m.AgainstComputer() }

// BetweenMembers reports whether two members sit at the game, or did before they were forgotten.
func (m Match) BetweenMembers() bool { return m.Full() && !m.Alone() && !m.HasCrowd() }

// AgainstComputer reports whether the computer has a seat.
func (m Match) AgainstComputer() bool {
	return m.Seats[0].State == storage.Computer || m.Seats[1].State == storage.Computer
}

// ComputerToMove reports whether the game waits for the computer.
func (m Match) ComputerToMove() bool {
	return m.Ending == nil && m.Seats[m.Turn()].State == storage.Computer
}

// WaitsFor reports whether a member who sits or is invited has to act: by a move, or an answer.
func (m Match) WaitsFor(member storage.UserID) bool {
	return m.Seats[m.Turn()].Member == member || !m.Plays(member)
}

// HasRival reports whether a finished game can be played again by the same two.
func (m Match) HasRival() bool {
	return !m.HasCrowd() && !slices.ContainsFunc(m.Seats[:],
		func(s storage.Seat) bool { return s.State == storage.Vacant || s.State == storage.Forgotten })
}

// CheckTurn returns why a member may not make the next move, or nil.
func (m Match) CheckTurn(member storage.UserID) error {
	toMove := m.Seats[m.Turn()]
	side, seated := m.SideOf(member)
	switch waiting, isWaiting := m.Waiting(); {
	case seated && side == m.Turn():
		return nil
	case seated && isWaiting:
		return text.Refuse(SeatIsEmpty, "Player", toMove)
	case seated:
		return text.Refuse(NotYourTurn, "Player", toMove)
	case !isWaiting:
		return text.Refuse(NotAPlayer)
	case !mayTake(m.Seats[waiting], member):
		return text.Refuse(SeatIsReserved, "Player", m.Seats[waiting])
	case waiting != m.Turn():
		return text.Refuse(JoinFirst, "Player", toMove)
	}
	return nil
}

func mayTake(seat storage.Seat, member storage.UserID) bool {
	return seat.State == storage.Vacant || seat.Member == member
}

// CheckJoin returns why a member may not take the waiting seat, or nil.
func (m Match) CheckJoin(member storage.UserID) error {
	switch side, waiting := m.Waiting(); {
	case m.Plays(member):
		return text.Refuse(AlreadySeated)
	case !waiting:
		return text.Refuse(SeatsAreTaken)
	case !mayTake(m.Seats[side], member):
		return text.Refuse(SeatIsReserved, "Player", m.Seats[side])
	}
	return nil
}

// Join gives a member the waiting seat.
func (m Match) Join(p Player) error {
	if err := m.CheckJoin(p.ID); err != nil {
		return err
	}
	side, _ := m.Waiting()
	m.sit(side, p)
	return nil
}

func (m Match) sit(side chess.Color, p Player) {
	m.Seats[side], m.Date = p.Seat(storage.Taken), m.Wall
	m.RestartTurn()
}

// Invited returns the seat of a challenged member who has not answered.
func (m Match) Invited() (seat storage.Seat, ok bool) {
	side, waiting := m.Waiting()
	return m.Seats[side], waiting && m.Seats[side].State == storage.Invited
}

// Awaited returns the seat that the game waits for: a challenged member's, else the one to move.
func (m Match) Awaited() storage.Seat {
	if seat, invited := m.Invited(); invited {
		return seat
	}
	return m.Seats[m.Turn()]
}

// HasMoved reports whether a member has a move on the board.
func (m Match) HasMoved(member storage.UserID) bool {
	first := m.Seats[m.Play.Start().Turn()]
	return m.Plays(member) && (m.BothMoved() || m.Play.Plies() == 1 && first.Member == member)
}

// YieldsTo reports whether a member's start takes this game's place.
func (m Match) YieldsTo(starter storage.UserID) bool {
	if m.Plays(starter) {
		return !m.Full() || m.Alone() && !m.HasMoved(starter)
	}
	left, yields := m.HeldFor()
	return yields && left <= 0
}

// HeldFor returns how much longer a game with only one member keeps its channel
// against another member's start. A game between two keeps it for good, and so does a full one that is
// meant to be slow or has a thread of its own.
func (m Match) HeldFor() (left time.Duration, yields bool) {
	switch waited := m.Now.Since(m.Created); {
	case m.Voting() || m.Full() && (m.Clock.PerMove || m.OwnThread):
		return 0, false
	case m.Alone():
		return max(30*time.Minute, 2*m.Memo.Crowd.Window) - m.Now.Since(m.TurnBegan), true // This holds in a pause too.
	case m.Full():
		return 0, false
	case m.Clock.PerMove || m.OwnThread:
		return 24*time.Hour - waited, true
	default:
		return 10*time.Minute - waited, true
	}
}

// Has reports whether a member has a seat, or is challenged to take one.
func (m Match) Has(member storage.UserID) bool { return m.Plays(member) || m.challenges(member) }
