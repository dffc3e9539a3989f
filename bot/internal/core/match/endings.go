package match

import (
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

// The causes off the board. They are stored, so their text is fixed.
const (
	Resignation        chess.Cause = "resignation"
	ResignedToNoMate   chess.Cause = "resigned_to_no_mate"
	Agreement          chess.Cause = "agreement"
	Stopped            chess.Cause = "stopped"
	CalledOff          chess.Cause = "called_off"
	Ruling             chess.Cause = "ruling"
	Corrected          chess.Cause = storage.Corrected
	Declined           chess.Cause = "declined"
	Replaced           chess.Cause = "replaced"
	FlagFell           chess.Cause = "flag_fell"
	FlagFellNoMaterial chess.Cause = "flag_fell_no_material"
	NoFirstMove        chess.Cause = "no_first_move"
	Abandoned          chess.Cause = "abandoned"
	ChannelDeleted     chess.Cause = "channel_deleted"
	ChannelShut        chess.Cause = "channel_shut"
	PlayerForgotten    chess.Cause = "player_forgotten"
	Forfeit            chess.Cause = "forfeit"
	NoShow             chess.Cause = "no_show"
)

// End stops the game for a player or an admin. A player of a rated game can
// only offer to; then it returns the offer.
func (m Match) End(member storage.UserID, admin bool) (*storage.Offer, error) {
	switch side, seated := m.SideOf(member); {
	case m.challenges(member):
		m.Abort(Declined, member)
	case !seated && !admin:
		return nil, text.Refuse(MayNotEnd)
	case m.InEvent() && seated:
		return nil, text.Refuse(EventNeedsResigning)
	case m.InEvent():
		return nil, text.Refuse(EventNeedsRuling)
	case seated && m.Rated && m.BothMoved():
		return m.agree(storage.CallOffOffer, side, func() { m.Abort(CalledOff, member) })
	case m.Rules().Traits().OnPoints && m.underWay():
		m.finish(m.Play.Position().OnPoints(), Stopped, member)
	default:
		m.Abort(Stopped, member)
	}
	return nil, nil
}

// Rule ends the game with the result that an admin who is not playing gives it.
func (m Match) Rule(member storage.UserID, admin bool, result chess.Result) error {
	switch {
	case m.Plays(member):
		return text.Refuse(OwnGameRuling)
	case !admin:
		return text.Refuse(MayNotRule)
	case !m.Full():
		return text.Refuse(NoOpponentYet)
	}
	m.finish(result, Ruling, member)
	return nil
}

// Correct changes the result of a finished game, for a moderator who did not play it.
func (m Match) Correct(member storage.UserID, result chess.Result) error {
	switch {
	case m.Ending == nil:
		return text.Refuse(NotOverYet)
	case m.Plays(member):
		return text.Refuse(OwnGameCorrection)
	case !m.BetweenMembers():
		return text.Refuse(NotBetweenMembers)
	case m.Ending.Result == result && (m.Counts() || !m.Rated || result == chess.NoResult):
		return text.Refuse(SameResult)
	}
	m.Ending.Outcome, m.Ending.By = chess.Outcome{Result: result, Cause: Corrected}, member
	return nil
}

// Resign gives the game to a member's opponent, if they could have won it (FIDE 5.1.2).
func (m Match) Resign(member storage.UserID) error {
	switch side, seated := m.SideOf(member); {
	case m.challenges(member):
		m.Abort(Declined, member)
	case !seated:
		return text.Refuse(NotAPlayer)
	default:
		m.resign(side, member)
	}
	return nil
}

func (m Match) resign(side chess.Color, member storage.UserID) {
	switch {
	case m.InEvent() && !m.underWay():
		m.finish(side.Other().Wins(), Forfeit, member)
	case m.underWay() && !m.canWin(side.Other()):
		m.finish(chess.Draw, ResignedToNoMate, member)
	case m.underWay():
		m.finish(side.Other().Wins(), Resignation, member)
	default:
		m.Abort(Resignation, member)
	}
}

// Abort ends the game without a result.
func (m Match) Abort(cause chess.Cause, by storage.UserID) { m.finish(chess.NoResult, cause, by) }

// Counts reports whether a finished game changes ratings.
func (m Match) Counts() bool {
	return m.Rated && m.Ending.Result != chess.NoResult && m.Ending.Cause != Stopped && m.Ending.Cause != ChannelDeleted && !m.Forfeited()
}

func (m Match) challenges(member storage.UserID) bool {
	seat, invited := m.Invited()
	return invited && seat.Member == member
}

// underWay reports whether giving the game up now decides it.
func (m Match) underWay() bool { return m.Alone() || m.BothMoved() }

func (m Match) finish(result chess.Result, cause chess.Cause, by storage.UserID) {
	m.chargeTurn()
	m.Offers = nil
	m.ClearLines()
	m.Ending = &storage.Ending{Outcome: chess.Outcome{Result: result, Cause: cause}, Date: m.Wall, By: by}
}

// chargeTurn settles the running clock when a turn ends without a move.
func (m Match) chargeTurn() {
	if !m.Clock.PerMove || m.Overdue() {
		m.TimeLeft[m.Turn()] = m.Left(m.Turn())
	}
}
