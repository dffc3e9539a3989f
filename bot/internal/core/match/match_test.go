package match

import (
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"

	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

const white, black, watcher storage.UserID = 1, 2, 3

func between(t *testing.T, clock storage.Clock) Match {
	m, err := Of(&storage.Game{Play: chess.NewGame(chess.Standard.Start(0)), Clock: clock}, 1, time.Time{})
	if err != nil {
		t.Fatal(err)
	}
	m.Seats = [2]storage.Seat{Player{ID: white}.Seat(storage.Taken), Player{ID: black}.Seat(storage.Taken)}
	m.Begin()
	return m
}

// act runs steps such as "1 e4", "2 draw" and "30s", and returns the last one's error.
func act(t *testing.T, m *Match, script string) (err error) {
	for step := range strings.SplitSeq(script, ", ") {
		if err != nil {
			t.Fatalf("before %q: %v", step, err)
		}
		who, what, isAction := strings.Cut(step, " ")
		number, _ := strconv.Atoi(who)
		switch member := storage.UserID(number); {
		case !isAction:
			d, _ := time.ParseDuration(step)
			m.Now = m.Now.Add(d)
		case what == "tick":
			m.Tick(time.Hour)
		case what == "draw":
			_, err = m.Draw(member)
		case what == "undo":
			_, err = m.Undo(member)
		case what == "decline":
			_, err = m.Decline(member, "")
		case what == "pause":
			_, err = m.OfferPause(member, 0)
		case strings.HasPrefix(what, "if "):
			err = m.AddLine(Player{ID: member}, strings.Fields(what)[1:], true)
		case what == "resign":
			err = m.Resign(member)
		default:
			_, err = m.Move(Player{ID: member}, what)
		}
	}
	return err
}

var blitz = storage.Clock{Time: time.Minute, Increment: 5 * time.Second}

func TestRefusals(t *testing.T) {
	for script, want := range map[string]text.Key{
		"2 e5":                                NotYourTurn,
		"3 e4":                                NotAPlayer,
		"1 undo":                              NothingToUndo,
		"1 draw, 1 draw":                      AlreadyOffered,
		"1 draw, 2 decline, 1 draw":           AlreadyDeclined,
		"1 draw, 1 e4, 2 e5, 2 decline":       NothingOffered,
		"1 e4, 2 e5, 1 undo, 1 d4, 2 decline": NothingOffered,
		"1 e4, 2 e5, 1m, 1 d4":                OutOfTime,
	} {
		m := between(t, blitz)
		if refusal, _ := errors.AsType[text.Refusal](act(t, &m, script)); refusal.Key() != want {
			t.Errorf("%s: got %q, want %q", script, refusal.Key(), want)
		}
	}
}

func TestEndings(t *testing.T) {
	for script, want := range map[string]chess.Outcome{
		"1 e4, 1 resign":          {Result: chess.NoResult, Cause: Resignation},
		"1 e4, 2 e5, 1 resign":    {Result: chess.BlackWins, Cause: Resignation},
		"1 draw, 1 e4, 2 draw":    {Result: chess.Draw, Cause: Agreement},
		"1 e4, 2m, 0 tick":        {Result: chess.NoResult, Cause: NoFirstMove},
		"1 e4, 2 e5, 1m, 0 tick":  {Result: chess.BlackWins, Cause: FlagFell},
		"1 f3, 2 e5, 1 g4, 2 Qh4": {Result: chess.BlackWins, Cause: chess.Checkmate},
	} {
		m := between(t, blitz)
		if err := act(t, &m, script); err != nil || m.Ending == nil || m.Ending.Outcome != want {
			t.Errorf("%s: got %+v (%v), want %v", script, m.Ending, err, want)
		}
	}
}

func TestClocks(t *testing.T) {
	for script, want := range map[string][2]time.Duration{
		"50s, 1 e4, 50s, 2 e5":                 {60, 60},
		"1 e4, 2 e5, 20s, 1 d4, 7s":            {45, 53},
		"1 e4, 2 e5, 1 d4, 9s, 1 undo, 2 undo": {65, 51},
	} {
		m := between(t, blitz)
		err := act(t, &m, script)
		if got := [2]time.Duration{m.Left(chess.White) / time.Second, m.Left(chess.Black) / time.Second}; err != nil || got != want {
			t.Errorf("%s: got %d (%v), want %d", script, got, err, want)
		}
	}
}

func TestTheComputerIsChargedForThinkingAlone(t *testing.T) {
	for took, want := range map[time.Duration]time.Duration{3 * time.Second: 62 * time.Second, time.Minute: 0} {
		m := between(t, blitz)
		if err := act(t, &m, "1 e4, 2 e5, 1 d4, 1h"); err != nil {
			t.Fatal(err)
		}
		m.Seats[chess.Black] = storage.Seat{State: storage.Computer, Level: 1}
		err := m.ApplyComputerMove(m.Play.Position().AppendMoves(nil)[0], took, false)
		flagged := m.Ending != nil && m.Play.Plies() == 3
		if err != nil || m.Left(chess.Black) != want || flagged != (want == 0) {
			t.Errorf("after %v: %v left, ending %+v (%v)", took, m.Left(chess.Black), m.Ending, err)
		}
	}
}

func TestAWaitingSeat(t *testing.T) {
	m := between(t, storage.Clock{})
	m.Seats[chess.Black].State = storage.Invited
	if err := act(t, &m, "1 e4"); err != nil ||
		!errors.Is(m.CheckTurn(watcher), text.Refuse(SeatIsReserved, "Player", m.Seats[chess.Black])) {
		t.Errorf("got %v, and for a watcher %v", err, m.CheckTurn(watcher))
	}
	if err := act(t, &m, "2 e5"); err != nil || !m.Full() {
		t.Errorf("a move did not take the seat: %v", err)
	}
}
