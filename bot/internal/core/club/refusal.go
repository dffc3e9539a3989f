package club

import (
	"fmt"
	"strconv"

	"chessbot/bot/internal/lang/text"
)

// Why the club says no.
const (
	NoGame            text.Key = "game.none"
	NoGameYet         text.Key = "game.none_yet"
	UnknownGame       text.Key = "game.unknown"
	StillRunning      text.Key = "game.still_running"
	NoMovesPlayed     text.Key = "game.no_moves"
	PlaceIsBusy       text.Key = "start.occupied"
	TooManyGames      text.Key = "start.too_many"
	DailyCap          text.Key = "start.daily_cap"
	PositionAtStake   text.Key = "hint.at_stake"
	PositionIsAPuzzle text.Key = "hint.open_puzzle"
	NoSuchPuzzle      text.Key = "puzzle.no_such"
	NoneOfOurs        text.Key = "puzzle.none_of_ours"
	NoneOfMine        text.Key = "puzzle.none_of_mine"
	DayIsOver         text.Key = "puzzle.day_is_over"
	HomeIsBusy        text.Key = "event.home_is_busy"
	PlaceIsABoard     text.Key = "event.place_is_a_board"
	StillEntered      text.Key = "event.still_entered"
	WrongChannel      text.Key = "order.wrong_channel"
	Barred            text.Key = "order.you_are_barred"
	NotBarred         text.Key = "order.not_barred"
	NotBlocked        text.Key = "order.not_blocked"
	TooManyBlocks     text.Key = "order.too_many_blocks"
	Unwelcome         text.Key = "order.unwelcome"
	TooOld            text.Key = "order.too_old"
	StillPlaying      text.Key = "forget.playing"
	ReportUnderWay    text.Key = "fault.one_report"
	TooManyReports    text.Key = "fault.busy"
)

// A StoredRefusal is a refusal that a notice has still to give.
type StoredRefusal struct {
	Reason text.Key `json:"reason"`
	Number uint64   `json:"number,omitzero"` // It is the message's argument N: a limit, an id or a Unix time.
}

func storeRefusal(r text.Refusal) StoredRefusal {
	number, _ := strconv.ParseUint(fmt.Sprint(r.Arg("N")), 10, 64) // Most refusals have none.
	return StoredRefusal{r.Key(), number}
}
