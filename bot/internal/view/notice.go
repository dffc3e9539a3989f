package view

import (
	"chessbot/bot/internal/club"
	"chessbot/bot/internal/match"
	"chessbot/bot/internal/text"
	"chessbot/chess"
	"chessbot/storage"
)

// Notice words what has happened to a game. A Linked or Refused notice needs no match.
func (s Scene) Notice(n club.Notice, m match.Match) *Reply {
	if n.GivesTurn() {
		m.Now = m.TurnBegan // since the turn starts with this board
	}
	switch n.Kind {
	case club.Linked:
		return s.Say(text.M("guide.thread", "Thread", channelLink(n.Thread)))
	case club.Refused:
		return s.Refusal(s.clubRefusal(n.Refusal, 0))
	case club.Opened:
		return s.opening(n, m)
	case club.Offered:
		return s.offer(m, n.Offers[0])
	case club.Declined:
		r := s.Say()
		for _, o := range n.Offers {
			r.Lines = append(r.Lines, text.For("offer.declined_", o.Kind, "By", s.Occupant(m.Seats[o.By.Other()])))
		}
		return r
	}
	r := s.board(m, s.introduction(n, m)...)
	if _, played, _ := m.Play.Last(); n.QueenByDefault {
		r.Notes = append(r.Notes, text.M("board.queen_by_default", "Squares", played.From().String()+" "+played.To().String()))
	}
	if m.Ending == nil && !m.Solo() && !n.Quiet {
		s.ping(r, m.Seats[m.Turn()])
	}
	return r
}

// introduction is what a board needs said before it.
func (s Scene) introduction(n club.Notice, m match.Match) []text.Message {
	switch n.Kind {
	case club.Joined:
		return []text.Message{text.M("guide.joined", "Player", s.Occupant(m.Seats[n.Side]), "Side", SideName(n.Side))}
	case club.Undone:
		return []text.Message{text.M("offer.undone")}
	case club.Reminded:
		allowance, cause := s.tx.Allowance(m)
		key := text.Key("guide.reminder")
		if cause == match.FlagFell {
			key = "guide.reminder_clock"
		}
		return []text.Message{text.M(key, "Player", s.Occupant(m.Seats[m.Turn()]), "Time", text.Duration(max(allowance-m.Idle(), 0)))}
	}
	return nil
}

var rulesGuides = map[chess.Rules]text.Key{chess.Capture: "guide.rules_capture", chess.Standard: "guide.rules_standard", chess.Chess960: "guide.rules_960"}

func (s Scene) opening(n club.Notice, m match.Match) *Reply {
	r, opponent := s.board(m), m.Seats[n.Side.Other()]
	if n.Replaced {
		r.Lines = append(r.Lines, text.M("guide.replaced"))
	}
	if opponent.State == storage.Invited {
		r.Lines = append(r.Lines, text.M("guide.challenge", "Starter", s.Occupant(m.Seats[n.Side]), "Player", s.Occupant(opponent), "Options", terms(m.Game)))
		s.ping(r, opponent)
	} else {
		r.Lines = append(r.Lines, text.M("guide.title", "Options", terms(m.Game)))
	}
	r.Notes = append(r.Notes, text.Raw(""), text.M("guide.moving"), text.M(rulesGuides[m.Rules()]))
	return r
}

func (s Scene) offer(m match.Match, o storage.Offer) *Reply {
	asked := m.Seats[o.By.Other()]
	r := s.Say(text.For("offer.", o.Kind, "By", s.Occupant(m.Seats[o.By]), "Player", s.Occupant(asked)))
	r.buttons = offerTicket(m.ID, o).withDecline()
	s.ping(r, asked)
	return r
}

// ThreadName names the thread for a game.
func (v Voice) ThreadName(terms club.Terms) string {
	names := []string{terms.Starter.Name}
	if terms.Opponent.Name != "" {
		names = append(names, terms.Opponent.Name)
	}
	return v.Printer.Print(text.M("guide.thread_name", "Names", text.Join(" – ", names...)))
}
