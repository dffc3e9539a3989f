package club

import (
	"fmt"
	"strconv"

	"chessbot/bot/internal/lang/text"
)

// Why the club says no.
const (
	NoGame          text.Key = "game.none"
	NoGameYet       text.Key = "game.none_yet"
	UnknownGame     text.Key = "game.unknown"
	PlaceIsBusy     text.Key = "start.occupied"
	TooManyGames    text.Key = "start.too_many"
	DailyCap        text.Key = "start.daily_cap"
	PositionAtStake text.Key = "hint.at_stake"
	WrongChannel    text.Key = "order.wrong_channel"
	NotBlocked      text.Key = "order.not_blocked"
	TooManyBlocks   text.Key = "order.too_many_blocks"
	Unwelcome       text.Key = "order.unwelcome"
	TooOld          text.Key = "order.too_old"
	StillPlaying    text.Key = "forget.playing"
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
