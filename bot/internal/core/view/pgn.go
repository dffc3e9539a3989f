package view

import (
	"cmp"
	"fmt"
	"strconv"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/engine/level"
	"chessbot/chess"
	"chessbot/chess/pgn"
	"chessbot/storage"
)

func pgnName(seat storage.Seat) string {
	switch seat.State {
	case storage.Computer:
		if level.Level(seat.Level).IsRating() {
			return fmt.Sprint("chessbot ", seat.Level)
		}
		return fmt.Sprint("chessbot level ", seat.Level)
	case storage.Crowd:
		return "The crowd"
	case storage.Forgotten:
		return "Anonymous"
	case storage.Taken:
		return seat.Name
	}
	return "?"
}

func timeControl(clock storage.Clock) string {
	seconds := strconv.Itoa(int(clock.Time.Seconds()))
	switch {
	case clock.Time == 0:
		return "-"
	case clock.PerMove:
		return "1/" + seconds
	case clock.Increment > 0:
		return seconds + "+" + strconv.Itoa(int(clock.Increment.Seconds()))
	}
	return seconds
}

func termination(e *storage.Ending) string {
	switch {
	case e == nil:
		return "unterminated"
	case e.Result == chess.NoResult || e.Cause == match.Forfeit || e.Cause == match.NoShow || e.Cause == match.ChannelDeleted:
		return "abandoned"
	case e.Cause == match.FlagFell || e.Cause == match.FlagFellNoMaterial:
		return "time forfeit"
	case e.Cause == match.Ruling || e.Cause == match.Corrected || e.Cause == match.Stopped:
		return "adjudication"
	}
	return "normal"
}

// PGN returns one of the server's games with its tags.
func (s Scene) PGN(m match.Match) *pgn.Game {
	label, _ := s.label(m)
	occasion, round := cmp.Or(label.Event, "Casual game"), "-"
	if label.Event == "" && m.Rated {
		occasion = "Rated game"
	}
	if label.Round > 0 {
		round = strconv.Itoa(label.Round)
	}
	g := pgn.From(m.Play)
	tag := func(name, value string) { g.Tags = append(g.Tags, pgn.Tag{Name: name, Value: value}) }
	if m.Ending != nil {
		g.Result = m.Ending.Result
	}
	tag("Event", occasion)
	tag("Site", "chessbot")
	tag("Date", m.Date.Format("2006.01.02"))
	tag("Round", round)
	tag("White", pgnName(m.Seats[chess.White]))
	tag("Black", pgnName(m.Seats[chess.Black]))
	if label.Teams != [2]string{} {
		tag("WhiteTeam", label.Teams[chess.White])
		tag("BlackTeam", label.Teams[chess.Black])
	}
	if ratings, known := s.Tx.Ratings().Before(m); known {
		tag("WhiteElo", strconv.Itoa(Rounded(ratings[chess.White])))
		tag("BlackElo", strconv.Itoa(Rounded(ratings[chess.Black])))
	}
	if o, named := OpeningOf(m.Game); named {
		tag("ECO", o.ECO)
		tag("Opening", o.Name)
	}
	tag("TimeControl", timeControl(m.Clock))
	tag("Termination", termination(m.Ending))
	if m.FromFEN {
		tag("FEN", m.Play.Start().FEN())
	}
	return g
}
