package tournament

import (
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/feature/tournament/event"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
)

// roundName heads a round. A knockout's last three have names.
func roundName(e *event.Event, round int) text.Message {
	lastRounds := []text.Key{"event.the_final", "event.semi_finals", "event.quarter_finals"}
	switch left := e.Rounds - round; {
	case round == 0:
		return text.Bold(text.M("event.all_games"))
	case e.Format.Traits().HasBracket && left < len(lastRounds):
		return text.Bold(text.M(lastRounds[left]))
	}
	return text.M("event.round", "N", round, "Of", e.Rounds)
}

// roundReply lists a page of a round's pairings. It pings whoever gets a Swiss's bye unasked, since no board will.
func roundReply(s view.Scene, state *event.State, p event.Post) *view.Reply {
	r := s.Say(text.Inline(roundName(&state.Event, p.Round), eventName(&state.Event)))
	if state.Shortened && p.Round == 1 {
		r.AddLines(text.M("event.shortened"))
	}
	for _, g := range view.OnPage(state.Listed(p.Round), p.Page, event.GamesOnAPage) {
		seat := state.Entrants[g.Players[0]].Seat()
		switch traits := state.Format.Traits(); {
		case g.HasOpponent():
			r.AddLines(pairingLine(s.Formatter, state, g))
		case g.SatOut != 0:
			r.AddLines(text.M("event.sits_out", "Player", s.ShortName(seat), "Points", halves(g.SatOut.Points())))
		case traits.HasByes:
			r.AddLines(text.M("event.bye", "Player", s.Occupant(seat)))
			s.Ping(r, seat)
		case traits.HasBracket:
			r.AddLines(text.M("event.bye_through", "Player", s.ShortName(seat)))
		default:
			r.AddLines(text.M("event.rest", "Player", s.ShortName(seat)))
		}
	}
	return r
}

// pairingLine names a game's players, and where it is played.
func pairingLine(v view.Formatter, state *event.State, g event.Game) text.Message {
	place := text.M("event.board_coming")
	switch thread := state.Thread(g); {
	case thread != 0:
		place = text.Raw(text.ChannelLink(thread))
	case g.Forfeit && g.ID == 0:
		place = text.M("event.not_played")
	case !g.Open() || state.Ending != "":
		place = text.Raw("–")
	}
	return gameLine(v, state, g, place)
}

func gameLine(v view.Formatter, state *event.State, g event.Game, news text.Message) text.Message {
	name := func(side chess.Color) text.Message { return v.ShortName(state.Entrants[g.Players[side]].Seat()) }
	return text.M("event.pairing", "White", name(chess.White), "Black", name(chess.Black), "Place", news)
}

func resultsReply(v view.Formatter, state *event.State, p event.Post) *view.Reply {
	r := v.Say(text.Inline(text.Bold(text.M("event.results")), roundName(&state.Event, p.Round), eventName(&state.Event)))
	for _, g := range view.OnPage(state.Results(p.Round), p.Page, event.GamesOnAPage) {
		result := text.Bold(text.Raw(view.ResultFigures(g.Result)))
		if g.Result == chess.NoResult {
			result = text.Bold(text.Raw("0-0"))
		}
		if g.Forfeit {
			result = text.Join(" ", result, text.M("event.not_played"))
		}
		r.AddLines(gameLine(v, state, g, result))
	}
	return r
}
