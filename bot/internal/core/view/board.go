package view

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/picture"
	"chessbot/chess"
	"chessbot/chess/opening"
	"chessbot/storage"
)

// A board is a game as a reply shows it.
type board struct {
	club.ShownGame
	formatter        Formatter
	view             picture.View
	letters, picture bool
	inWords          bool // Lists of the pieces take the place of the letters.

	// title leads the opening reply.
	title []text.Message
	// answered is set if the last two moves are news.
	answered bool
	// lead has the board say who is ahead, and name the opening.
	lead bool
	// moved has the board name the opening if this move has reached it.
	moved bool
}

// Status shows a game, and who leads.
func (s Scene) Status(m match.Match) *Reply {
	r := s.board(m)
	r.board.lead, r.board.inWords = true, s.Tx.Preferences(s.Asker).BoardInWords
	return r
}

// Picture shows a game with its picture, whatever the server's setting.
func (s Scene) Picture(m match.Match, flip bool) *Reply {
	r := s.board(m)
	r.board.picture, r.board.inWords = !s.CannotAttach && !m.HidesPosition(), s.Tx.Preferences(s.Asker).BoardInWords
	r.board.view.Flipped = r.board.view.Flipped != flip
	return r
}

// Trial is a board of no game, with all that a game's has. Its buttons and menus are stale.
func (v Formatter) Trial() *Reply {
	start := chess.Standard.Start(0)
	r := v.Say(text.M("board.trial"))
	r.diagram = &diagram{view: picture.View{Position: start}, letters: true, picture: !v.CannotAttach}
	r.AddButtons(acceptOrDecline(ButtonID{Subject: Challenge})...)
	r.AddMenus(start, ButtonID{Subject: Move})
	return r
}

// board returns a board reply that pings nobody.
func (s Scene) board(m match.Match, lines ...text.Message) *Reply {
	r, pictured := s.Say(lines...), !s.Settings.NoPicture && !s.CannotAttach
	reader := m.Turn()
	if m.Seats[reader].State == storage.Computer { // The board does not turn for its move.
		reader = reader.Other()
	}
	likes := s.Tx.Preferences(m.Seats[reader].Member)
	r.board = &board{
		ShownGame: club.ShownGame{Match: m, Tidy: s.Settings.Tidy && m.Ending == nil}, formatter: s.Formatter,
		view:    picture.ViewOf(m.Play, reader == chess.Black && ownSideDown(m, likes) && (m.Ending == nil || m.AgainstComputer())),
		letters: !pictured || !s.Settings.NoLetters, picture: pictured, inWords: likes.BoardInWords,
	}
	r.board.view.Theme = likes.Theme
	if m.HidesPosition() {
		r.board.letters, r.board.picture = false, false
	}
	if m.HasCrowd() {
		r.notes = s.crowdLines(m)
	}
	if m.Ending != nil {
		s.addResultButtons(r, m)
		return r
	}
	s.addSeat(r, m, 0)
	for _, o := range m.OpenOffers() {
		s.addOffer(r, m, o)
	}
	if m.Paused() {
		r.AddNotes(text.M("board.paused", "Until", s.When(m.OnCalendar(m.Memo.Pause.Until))))
	}
	if m.AwaitsFirstMove() && !m.ComputerToMove() {
		left, _ := s.Tx.Allowance(m)
		key := text.Key("board.first_move")
		if m.InEvent() {
			key = "event.first_move"
		}
		r.AddNotes(text.M(key, "Time", text.Duration(max(left-m.Idle(), 0))))
	}
	if ground, ok := m.Play.Claim(); ok {
		r.AddNotes(text.M("board.claim", "Ground", OnBoard(ground, m.Play.Position())))
	}
	if !m.ComputerToMove() && !likes.NoMenus && !s.Console && !m.HidesPosition() {
		r.AddMenus(m.Play.Position(), ButtonID{Subject: Move, Game: m.ID, Revision: m.Revision})
	}
	return r
}

func ownSideDown(m match.Match, likes club.Preferences) bool {
	return likes.OwnView || m.AgainstComputer() && !likes.WhiteView
}

func (s Scene) addResultButtons(r *Reply, m match.Match) {
	label, arranged := s.label(m)
	r.AddNotes(label.Result...)
	if !arranged && m.HasRival() {
		r.AddButtons(NewButton(ButtonID{Subject: Rematch, Game: m.ID}, "button.rematch"))
	}
	if m.Play.Plies() > 0 {
		r.AddNotes(text.M("board.finished", "ID", m.ID))
	}
	for _, h := range s.hooks {
		if h.ResultButtons != nil {
			r.AddButtons(h.ResultButtons(s, m)...)
		}
	}
}

// addSeat says how a waiting seat is taken. From a thread's parent only the buttons do that.
func (v Formatter) addSeat(r *Reply, m match.Match, thread storage.ChannelID) {
	if m.Full() {
		return
	}
	how := text.M("board.vacant")
	if seat, invited := m.Invited(); invited {
		how = text.M("board.invited", "Player", v.Occupant(seat))
		r.AddButtons(acceptOrDecline(ButtonID{Subject: Challenge, Game: m.ID, Thread: thread})...)
	} else {
		r.AddButtons(NewButton(ButtonID{Subject: Vacancy, Game: m.ID, Thread: thread}, "button.join"))
	}
	if thread == 0 {
		r.AddNotes(how)
	}
}

// When is relative where an app words it, and else the local time.
func (v Formatter) When(t time.Time) string {
	if v.Console {
		return t.Local().Format(time.DateTime)
	}
	return text.RelativeTime(t)
}

// namesPlayers is false where one person at a terminal plays both sides.
func (b *board) namesPlayers() bool { return !b.Solo() || !b.formatter.Console }

// Seats names both players.
func (v Formatter) Seats(m match.Match) text.Message {
	return text.M("board.seats", "White", v.Occupant(m.Seats[chess.White]), "Black", v.Occupant(m.Seats[chess.Black]))
}

// firstLine is what a notification shows.
func (b *board) firstLine(stress func(text.Message) text.Message) text.Message {
	parts := []text.Message{b.state(stress)}
	if before, m, ok := b.Play.Last(); ok {
		moves := before.Numbered(m)
		if b.answered {
			moves = strings.Join(LastMoves(b.Play, 2), " ")
		} else if !b.picture { // A picture would mark the squares.
			moves += fmt.Sprintf(" (%v → %v)", m.From(), m.Landing())
		}
		parts = append(parts, text.M("board.last_move", "Move", moves))
	}
	if name := b.opening(); name != "" {
		parts = append(parts, text.Raw(name))
	}
	return text.Inline(parts...)
}

func (b *board) opening() string {
	news := b.Play.Plies()
	if b.answered {
		news--
	}
	if !b.lead && (!b.moved || news > opening.LastPly) {
		return ""
	}
	if o, named := OpeningOf(b.Game); named && (b.lead || o.Ply >= news) {
		return o.Name
	}
	return ""
}

// OpeningOf is slow the first time, so it is not for a transaction.
func OpeningOf(g *storage.Game) (o opening.Opening, named bool) {
	if g.FromFEN {
		return o, false
	}
	return opening.Last(g.Play)
}

// facts are the lines under the board.
func (b *board) facts() (lines []text.Message) {
	if b.namesPlayers() {
		lines = append(lines, b.formatter.Seats(b.Match))
	}
	if figures := append(b.standing(), b.clocks()...); figures != nil {
		lines = append(lines, text.Inline(figures...))
	}
	if b.Ending != nil && b.Ending.Ratings != [2]storage.RatingChange{} {
		lines = append(lines, RatingChanges(b.Match, b.formatter.Occupant))
	}
	return lines
}

func (b *board) score() text.Message {
	points := func(c chess.Color) string { return strconv.FormatFloat(b.view.Position.Score(c), 'f', -1, 64) }
	return text.M("board.score", "White", points(chess.White), "Black", points(chess.Black))
}

func (b *board) leader() text.Message {
	return text.M(map[chess.Result]text.Key{
		chess.WhiteWins: "board.white_leads", chess.BlackWins: "board.black_leads", chess.Draw: "board.level",
	}[b.view.Position.OnPoints()])
}

// headline is whose move it is, or the result.
func (b *board) headline() text.Message {
	if b.Ending != nil {
		return text.M(ResultKeys[b.Ending.Result])
	}
	return toMove(b.Turn())
}

func toMove(side chess.Color) text.Message {
	return text.M([...]text.Key{"board.white_to_move", "board.black_to_move"}[side])
}

func (b *board) state(stress func(text.Message) text.Message) text.Message {
	if b.Ending != nil {
		return text.Join(": ", stress(b.headline()), b.formatter.Cause(b.Match))
	}
	line := stress(b.headline())
	if b.namesPlayers() {
		line = text.Join(": ", line, b.formatter.Occupant(b.Seats[b.Turn()]))
	}
	if b.view.Position.InCheck() {
		return text.Inline(line, stress(text.M("board.check")))
	}
	return line
}

// Cause says how a finished game ended.
func (v Formatter) Cause(m match.Match) text.Message {
	e := m.Ending
	by := v.Mention(e.By)
	resigned := e.Cause == match.Resignation || e.Cause == match.ResignedToNoMate
	if resigned && e.By == 0 && m.Seats[m.Turn()].State == storage.Crowd && e.Result != m.Turn().Wins() {
		by = text.M("player.crowd")
	}
	cause := text.For("cause.", e.Cause, "By", by, "ToMove", SideName(m.Turn()))
	if m.Rules().Traits().OnPoints && e.Result != chess.NoResult &&
		(e.Cause == match.Stopped || e.Cause == chess.NoMoves || e.Cause == chess.PlyLimit) {
		return text.M("result.on_points", "Cause", cause)
	}
	return cause
}

func (s Scene) addOffer(r *Reply, m match.Match, o storage.Offer) {
	r.AddNotes(text.For("offer.", o.Kind,
		"By", s.Occupant(m.Seats[o.By]), "Player", s.Occupant(m.Seats[o.By.Other()]), "Time", text.Exact(m.Memo.PauseOffered)))
	if label, _ := s.label(m); o.Kind == storage.DrawOffer {
		r.AddNotes(label.DrawOffer...)
	}
	r.AddButtons(acceptOrDecline(offerID(m.ID, o))...)
}

// OnBoard words a cause that lies in a position, and so names nobody.
func OnBoard(cause chess.Cause, p chess.Position) text.Message {
	return text.For("cause.", cause, "By", "", "ToMove", SideName(p.Turn()))
}

// standing gives the scores, and the checks where they count.
func (b *board) standing() (figures []text.Message) {
	p := b.view.Position
	if !b.HidesPosition() {
		figures = append(figures, b.score())
	}
	if b.lead && b.Ending == nil && !b.HidesPosition() && !p.Rules().Traits().LosingWins {
		figures = append(figures, b.leader())
	}
	if p.Rules().Traits().CountsChecks {
		figures = append(figures, text.M("board.checks", "White", p.Checks(chess.White), "Black", p.Checks(chess.Black)))
	}
	return figures
}

// clocks gives the times that are left, and when the mover's runs out, which Discord counts down to.
func (b *board) clocks() (figures []text.Message) {
	if b.Clock.Time == 0 {
		return nil
	}
	figures = append(figures, text.M("board.clock", "White", clockFace(b.Left(chess.White)), "Black", clockFace(b.Left(chess.Black))))
	switch {
	case !b.ClockRuns() || b.ComputerToMove():
	case b.Clock.PerMove:
		figures = append(figures, text.M("board.due", "Time", b.formatter.When(b.OnCalendar(b.Deadline(0)))))
	case !b.formatter.Console:
		figures = append(figures, text.M("board.flag", "Time", b.formatter.When(b.OnCalendar(b.Deadline(0)))))
	}
	return figures
}
