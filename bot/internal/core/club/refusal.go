package club

// A Reason is the key of its wording in the catalogue.
type Reason string

// Why the club says no.
const (
	NoGame            Reason = "game.none"
	NoGameYet         Reason = "game.none_yet"
	UnknownGame       Reason = "game.unknown"
	StillRunning      Reason = "game.still_running"
	NoMovesPlayed     Reason = "game.no_moves"
	PlaceIsBusy       Reason = "start.occupied"
	TooManyGames      Reason = "start.too_many"
	DailyCap          Reason = "start.daily_cap"
	PositionAtStake   Reason = "hint.at_stake"
	PositionIsAPuzzle Reason = "hint.open_puzzle"
	NoSuchPuzzle      Reason = "puzzle.no_such"
	NoneOfOurs        Reason = "puzzle.none_of_ours"
	NoneOfMine        Reason = "puzzle.none_of_mine"
	DayIsOver         Reason = "puzzle.day_is_over"
	HomeIsBusy        Reason = "event.home_is_busy"
	PlaceIsABoard     Reason = "event.place_is_a_board"
	StillEntered      Reason = "event.still_entered"
	WrongChannel      Reason = "order.wrong_channel"
	Barred            Reason = "order.you_are_barred"
	NotBarred         Reason = "order.not_barred"
	NotBlocked        Reason = "order.not_blocked"
	TooManyBlocks     Reason = "order.too_many_blocks"
	Unwelcome         Reason = "order.unwelcome"
	TooOld            Reason = "order.too_old"
	StillPlaying      Reason = "forget.playing"
	ReportUnderWay    Reason = "fault.one_report"
	TooManyReports    Reason = "fault.busy"
)

// A Refusal is data, to be worded later in the reader's language.
type Refusal struct {
	Reason Reason `json:"reason"`
	Number uint64 `json:"number,omitzero"` // the limit, the game's id, or a Unix time
}

func (r Refusal) Error() string { return string(r.Reason) }
