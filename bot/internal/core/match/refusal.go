package match

import "chessbot/storage"

// A Reason is the key of its wording in the catalogue.
type Reason string

// Why a member may not do something.
const (
	NotAPlayer          Reason = "seat.not_a_player"
	NotYourTurn         Reason = "seat.not_your_turn"
	SeatIsEmpty         Reason = "seat.is_empty"
	JoinFirst           Reason = "seat.join_first"
	SeatIsReserved      Reason = "seat.is_reserved"
	SeatsAreTaken       Reason = "seat.all_taken"
	AlreadySeated       Reason = "seat.already_yours"
	NoOpponentYet       Reason = "seat.no_opponent_yet"
	OutOfTime           Reason = "seat.out_of_time"
	AlreadyOffered      Reason = "offer.already_open"
	AlreadyDeclined     Reason = "offer.already_declined"
	NothingOffered      Reason = "offer.nothing_to_decline"
	NothingToUndo       Reason = "offer.nothing_to_undo"
	NoUndoWhenRated     Reason = "offer.no_undo_when_rated"
	TwoOffers           Reason = "offer.two_wait"
	NothingToAccept     Reason = "offer.nothing_to_accept"
	OtherPauseOffered   Reason = "offer.other_pause"
	ComputerPlaysOn     Reason = "offer.computer_plays_on"
	NoHintsHere         Reason = "hint.not_here"
	TooFast             Reason = "slow.too_fast"
	NotPaused           Reason = "slow.not_paused"
	NotWaiting          Reason = "slow.not_waiting"
	TooManyLines        Reason = "slow.too_many_lines"
	LineTooLong         Reason = "slow.line_too_long"
	LinePastTheEnd      Reason = "slow.line_past_the_end"
	LineUnanswered      Reason = "slow.line_unanswered"
	MayNotEnd           Reason = "end.not_allowed"
	MayNotRule          Reason = "end.only_admins_rule"
	NotWithACrowd       Reason = "crowd.not_with_crowd"
	NoVoteNow           Reason = "crowd.not_now"
	NotInAnEvent        Reason = "event.not_in_event"
	EventNeedsResigning Reason = "event.resign_instead"
	EventNeedsRuling    Reason = "event.rule_instead"
	OwnGameCorrection   Reason = "order.own_game"
	NotOverYet          Reason = "order.not_over"
	NotBetweenMembers   Reason = "order.not_between_members"
	SameResult          Reason = "order.same_result"
	OwnGameRuling       Reason = "end.own_game"
)

// A Refusal is data, to be worded later in the reader's language.
type Refusal struct {
	Reason Reason
	Seat   storage.Seat // of whom it speaks, if anyone
}

func (r Refusal) Error() string { return string(r.Reason) }
