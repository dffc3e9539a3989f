package view

import (
	"fmt"
	"strconv"
	"strings"

	"chessbot/bot/internal/match"
	"chessbot/bot/internal/picture"
	"chessbot/bot/internal/text"
	"chessbot/chess"
	"chessbot/storage"
)

// A board is a game as a reply shows it.
type board struct {
	match.Match
	voice   Voice
	view    picture.View
	picture bool
	lead    bool // say who is ahead
}

// Status shows a game, and who leads.
func (s Scene) Status(m match.Match) *Reply {
	r := s.board(m)
	r.board.lead = true
	return r
}

// Picture shows a game with its picture, whatever the server's setting.
func (s Scene) Picture(m match.Match, flip bool) *Reply {
	r := s.board(m)
	r.board.picture = !s.CannotAttach
	r.board.view.Flipped = r.board.view.Flipped != flip
	return r
}

// board returns a board reply that pings nobody.
func (s Scene) board(m match.Match, lines ...text.Message) *Reply {
	r := s.Say(lines...)
	r.board = &board{
		Match: m, voice: s.Voice, view: picture.ViewOf(m.Play, s.blackAtBottom(m)),
		picture: !s.Settings.NoPicture && !s.CannotAttach,
	}
	if m.Ending != nil {
		if m.Play.Plies() > 0 {
			r.Notes = append(r.Notes, text.M("board.finished", "ID", m.ID))
		}
		if m.HasRival() {
			r.buttons = []Ticket{{Subject: Rematch, Game: m.ID}}
		}
		return r
	}
	if side, waiting := m.Waiting(); waiting {
		s.addInvitation(r, m, m.Seats[side])
	}
	if m.AwaitsFirstMove() && !m.ComputerToMove() {
		r.Notes = append(r.Notes, text.M("board.first_move", "Time", text.Duration(max(match.FirstMoveTime-m.Idle(), 0))))
	}
	if ground, ok := m.Play.Claim(); ok {
		r.Notes = append(r.Notes, text.M("board.claim", "Ground", onBoard(ground)))
	}
	return r
}

func (v Voice) addInvitation(r *Reply, m match.Match, seat storage.Seat) {
	if seat.State == storage.Vacant {
		r.Notes, r.buttons = append(r.Notes, text.M("board.vacant")), []Ticket{{Subject: Vacancy, Game: m.ID}}
		return
	}
	r.Notes = append(r.Notes, text.M("board.invited", "Player", v.Occupant(seat)))
	r.buttons = Ticket{Subject: Challenge, Game: m.ID}.withDecline()
}

// blackAtBottom follows the preference of the member to move. The board does not
// turn for the computer's move.
func (s Scene) blackAtBottom(m match.Match) bool {
	side := m.Turn()
	if m.Seats[side].State == storage.Computer {
		side = side.Other()
	} else if m.Ending != nil {
		return false
	}
	member := m.Seats[side].Member
	return side == chess.Black && member != 0 && s.tx.Member(m.Place.Server, member).OwnView
}

// namesPlayers is false where one person at a terminal plays both sides.
func (b *board) namesPlayers() bool { return !b.Solo() || !b.voice.Console }

func (v Voice) seats(m match.Match) text.Message {
	return text.M("board.seats", "White", v.Occupant(m.Seats[chess.White]), "Black", v.Occupant(m.Seats[chess.Black]))
}

// facts are the lines under the board.
func (b *board) facts(stress func(text.Message) text.Message) (lines []text.Message) {
	if b.namesPlayers() {
		lines = append(lines, b.voice.seats(b.Match))
	}
	if b.lead && b.Ending == nil {
		lines = append(lines, inline(b.score(), b.leader()))
	} else {
		lines = append(lines, b.score())
	}
	if b.Clock.Time > 0 {
		lines = append(lines, text.M("board.clock", "White", clockFace(b.Left(chess.White)), "Black", clockFace(b.Left(chess.Black))))
	}
	if before, m, ok := b.Play.Last(); ok {
		lines = append(lines, text.M("board.last_move", "Move", fmt.Sprintf("%s (%v → %v)", numbered(before, m), m.From(), m.Landing())))
	}
	lines = append(lines, b.state(stress))
	if b.Ending != nil && b.Ending.Ratings != [2]storage.RatingChange{} {
		lines = append(lines, b.ratingChanges())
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
		return text.M(resultKeys[b.Ending.Result])
	}
	return text.M([...]text.Key{"board.white_to_move", "board.black_to_move"}[b.Turn()])
}

func (b *board) state(stress func(text.Message) text.Message) text.Message {
	if b.Ending != nil {
		return text.Join(": ", stress(b.headline()), b.voice.cause(b.Match))
	}
	line := stress(b.headline())
	if b.namesPlayers() {
		line = text.Join(": ", line, b.voice.Occupant(b.Seats[b.Turn()]))
	}
	if b.view.Position.InCheck() {
		return inline(line, stress(text.M("board.check")))
	}
	return line
}

func (v Voice) cause(m match.Match) text.Message {
	e := m.Ending
	cause := text.For("cause.", e.Cause, "By", v.Mention(e.By), "ToMove", SideName(m.Turn()))
	if m.Rules() == chess.Capture && e.Result != chess.NoResult && (e.Cause == match.Stopped || e.Cause == chess.NoMoves || e.Cause == chess.PlyLimit) {
		return text.M("result.on_points", "Cause", cause)
	}
	return cause
}

// onBoard words a cause that lies in the position, and so names nobody.
func onBoard(cause chess.Cause) text.Message {
	return text.For("cause.", cause, "By", "", "ToMove", "")
}

func (b *board) ratingChanges() text.Message {
	var changes []text.Message
	for side, change := range b.Ending.Ratings {
		if seat := b.Seats[side]; seat.State == storage.Taken {
			figures := fmt.Sprintf("%s (%+d)", ratingFigure(change.After, change.Provisional), rounded(change.After)-rounded(change.Before))
			changes = append(changes, text.Join[any](" ", b.voice.Occupant(seat), figures))
		}
	}
	return text.M("board.ratings", "Changes", text.Join(", ", changes...))
}

// altText lists the pieces, so that a screen reader gives the whole position.
func (b *board) altText() text.Message {
	pieces := func(c chess.Color) text.Message {
		var groups []text.Message
		for role := chess.King; role >= chess.Pawn; role-- {
			var squares []string
			for s := range b.view.Position.Pieces(c, role).All() {
				squares = append(squares, s.String())
			}
			if len(squares) > 0 {
				groups = append(groups, text.Join[any](" ", roleName(role), strings.Join(squares, " ")))
			}
		}
		return text.Join(", ", groups...)
	}
	bottom := chess.White
	if b.view.Flipped {
		bottom = chess.Black
	}
	return text.M("board.alt", "Bottom", SideName(bottom), "State", b.headline(), "White", pieces(chess.White), "Black", pieces(chess.Black))
}
