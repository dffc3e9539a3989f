package view

import (
	"slices"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

// Notice words what has happened to a game. A Refused notice needs no match.
func (s Scene) Notice(n club.Notice, m match.Match) *Reply {
	switch n.Kind {
	case club.Linked:
		r := s.Say(s.title(m), text.M("guide.thread", "Thread", text.ChannelLink(n.Thread)))
		s.addSeat(r, m, n.Thread)
		return r
	case club.Refused:
		why, _ := s.Explain(text.Refuse(n.Refusal.Reason, "N", n.Refusal.Number, "Channels", text.ChannelLinks(s.Settings.Channels...)), 0)
		return s.Refusal(why)
	case club.Opened:
		if label, arranged := s.label(m); arranged {
			return s.arrangedOpening(m, label)
		}
		return s.opening(n, m)
	case club.Corrected:
		return s.correction(n, m)
	case club.Offered:
		r := s.Say()
		s.addOffer(r, m, n.Offers[0])
		s.Ping(r, m.Seats[n.Offers[0].By.Other()])
		return r
	case club.Declined:
		r := s.Say()
		for _, o := range n.Offers {
			r.AddLines(text.For("offer.declined_", o.Kind, "By", s.Occupant(m.Seats[o.By.Other()])))
		}
		return r
	}
	r := s.board(m, s.introduction(n, m)...)
	r.board.Tidy = s.Settings.Tidy
	r.board.moved, r.board.answered = n.Kind == club.Moved, n.Answered
	r.NoteQueenByDefault(n.QueenByDefault)
	for _, seat := range concerned(n, m) {
		s.Ping(r, seat)
	}
	if n.Kind == club.Relocated {
		r.pingBoth(m)
	}
	return r
}

// concerned returns the seats that a board is news to.
func concerned(n club.Notice, m match.Match) []storage.Seat {
	switch {
	case m.Solo() || n.Quiet || n.Kind == club.Paused:
		return nil
	case n.Kind == club.Updated && len(n.Offers) > 0:
		return []storage.Seat{m.Seats[n.Offers[0].By.Other()]}
	case n.Kind == club.Reminded:
		return []storage.Seat{m.Awaited()}
	case m.Ending == nil || n.Kind == club.Moved && !n.Answered:
		return []storage.Seat{m.Seats[m.Turn()]}
	}
	seats := m.Seats
	return slices.DeleteFunc(seats[:], func(s storage.Seat) bool { return s.State != storage.Taken || s.Member == m.Ending.By })
}

// introduction is what a board needs said before it.
func (s Scene) introduction(n club.Notice, m match.Match) []text.Message {
	switch n.Kind {
	case club.Joined:
		return []text.Message{text.M("guide.joined", "Player", s.Occupant(m.Seats[n.Side]), "Side", SideName(n.Side))}
	case club.Revote:
		if n.DrawDeclined {
			return []text.Message{text.M("crowd.spurned")}
		}
		return []text.Message{text.M("crowd.again")}
	case club.Reopened:
		return []text.Message{text.M("guide.reopened")}
	case club.Relocated:
		return []text.Message{text.M("guide.relocated")}
	case club.Unread:
		return []text.Message{text.M("guide.unread")}
	case club.Diverged:
		return []text.Message{text.M("guide.diverged")}
	case club.Undone:
		return []text.Message{text.M("offer.undone")}
	case club.Reminded:
		allowance, cause := s.Tx.Allowance(m)
		key := text.Key("guide.reminder")
		if cause == match.FlagFell {
			key = "guide.reminder_clock"
		} else if cause == match.NoShow {
			key = "event.reminder_grace"
		} else if _, invited := m.Invited(); invited {
			key = "guide.reminder_challenge"
		}
		return []text.Message{text.M(key, "Player", s.Occupant(m.Awaited()), "Time", text.Duration(max(allowance-m.Idle(), 0)))}
	}
	return nil
}

func (v Formatter) title(m match.Match) text.Message {
	seat, invited := m.Invited()
	terms := []text.Message{Terms(m.Game)}
	if odds := m.Memo.Odds; odds.Role != 0 {
		terms = append(terms, text.M("guide.odds", "Side", SideName(odds.Side), "Piece", RoleName(odds.Role)))
	}
	if m.Memo.Blindfold {
		terms = append(terms, text.M("guide.blindfold"))
	}
	if !invited {
		return text.M("guide.title", "Options", text.Join(", ", terms...))
	}
	side, _ := m.Waiting()
	return text.M("guide.challenge", "Starter", v.Occupant(m.Seats[side.Other()]), "Player", v.Occupant(seat),
		"Options", text.Join(", ", terms...))
}

func (s Scene) opening(n club.Notice, m match.Match) *Reply {
	r := s.board(m)
	r.board.title, r.board.Stays = []text.Message{s.title(m)}, true
	if n.Replaced {
		r.AddLines(text.M("guide.replaced"))
	}
	if seat, invited := m.Invited(); invited && !n.Quiet {
		s.Ping(r, seat)
	}
	if n.RulesUnasked {
		r.AddButtons(NewButton(ButtonID{Subject: Ordinary, Game: m.ID, By: n.Side}, "button.ordinary").Secondary())
	}
	if n.OffersAlways {
		r.AddNotes(text.M("guide.always"))
		r.AddButtons(NewButton(ButtonID{Subject: Always}, "button.always").Secondary())
	}
	if m.Rematch {
		return r
	}
	guide := text.M("guide.moving", "Move", exampleMove(m.Play.Position(), n.Side))
	if r.menus != nil {
		guide = text.M("guide.moving_or_menu", "Move", exampleMove(m.Play.Position(), n.Side))
	}
	if r.board.letters {
		guide = text.Join(" ", guide, text.M("guide.letters"))
	}
	r.AddNotes(text.Raw(""), guide, text.For("guide.rules_", rulesKey(m.Rules().String())))
	return r
}

// ThreadName names the thread for a game by those of its players who have a name.
func (v Formatter) ThreadName(players ...string) string {
	players = slices.DeleteFunc(players, func(name string) bool { return name == "" })
	return v.Printer.Print(text.M("guide.thread_name", "Names", text.Join(" – ", players...)))
}

// pingBoth pings both players whatever their preferences, since only a ping brings a member into a thread.
func (r *Reply) pingBoth(m match.Match) {
	r.pings = nil
	for _, seat := range m.Seats {
		if seat.Member != 0 {
			r.pings = append(r.pings, seat.Member)
		}
	}
}

// NoteQueenByDefault tells how to promote to another piece. It does nothing for the zero move.
func (r *Reply) NoteQueenByDefault(played chess.Move) {
	if played != 0 {
		r.AddNotes(text.M("board.queen_by_default", "Squares", played.From().String()+" "+played.To().String()))
	}
}

// arrangedOpening is the first board of a game that its players did not start themselves.
func (s Scene) arrangedOpening(m match.Match, label Label) *Reply {
	r := s.board(m)
	r.board.title, r.board.Stays = []text.Message{text.Inline(append(label.Title, Terms(m.Game))...)}, true
	r.AddNotes(label.Opening...)
	r.pingBoth(m)
	return r
}

// exampleMove returns the squares of a move that a side can play when its turn comes. A step of the b-pawn is
// preferred, which no first move of the opponent's prevents.
func exampleMove(p chess.Position, side chess.Color) string {
	moves, usual := p.AppendMoves(nil), [2]string{"b2 b3", "b7 b6"}[side]
	if p.Turn() != side && len(moves) > 0 {
		moves = p.Play(moves[0]).AppendMoves(nil)
	}
	squares := func(m chess.Move) string { return m.From().String() + " " + m.To().String() }
	if len(moves) == 0 || slices.ContainsFunc(moves, func(m chess.Move) bool { return squares(m) == usual }) {
		return usual
	}
	return squares(moves[0])
}
