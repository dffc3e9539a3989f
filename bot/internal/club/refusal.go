package club

// A Reason is the key of its wording in the catalogue.
type Reason string

// Why the club says no.
const (
	NoGame         Reason = "game.none"
	NoGameYet      Reason = "game.none_yet"
	UnknownGame    Reason = "game.unknown"
	StillRunning   Reason = "game.still_running"
	NoMovesPlayed  Reason = "game.no_moves"
	PlaceIsBusy    Reason = "start.occupied"
	TooManyGames   Reason = "start.too_many"
	DailyCap       Reason = "start.daily_cap"
	StillPlaying   Reason = "forget.playing"
	ReportUnderWay Reason = "fault.one_report"
	TooManyReports Reason = "fault.busy"
)

// A Refusal is data, to be worded later in the reader's language.
type Refusal struct {
	Reason Reason `json:"reason"`
	Number uint64 `json:"number,omitzero"` // the limit, or the game's id
}

func (r Refusal) Error() string { return string(r.Reason) }
