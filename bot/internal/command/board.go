package command

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"chessbot/bot/internal/match"
	"chessbot/bot/internal/picture"
	"chessbot/bot/internal/text"
	"chessbot/chess"
	"chessbot/storage"
)

// A board is a game as a reply shows it.
type board struct {
	match.Match
	asker   Request
	view    picture.View
	picture bool
	lead    bool // say who is ahead
}

// show returns a board reply that pings nobody.
func (c *call) show(m match.Match, lines ...text.Message) *Reply {
	r := c.say(lines...)
	r.board = &board{
		Match: m, asker: c.Request, view: picture.ViewOf(m.Play, c.blackAtBottom(m)),
		picture: !c.settings.NoPicture && !c.Bot.CannotAttach,
	}
	if m.Ending != nil {
		if m.Play.Plies() > 0 {
			r.notes = append(r.notes, text.M("board.finished", "ID", m.ID))
		}
		if hasRival(m.Game) {
			r.buttons = []ticket{{subject: rematchTicket, game: m.ID}}
		}
		return r
	}
	if side, waiting := m.Waiting(); waiting {
		c.addInvitation(r, m, m.Seats[side])
	}
	if m.AwaitsFirstMove() && !m.ComputerToMove() {
		r.notes = append(r.notes, text.M("board.first_move", "Time", text.Duration(max(match.FirstMoveTime-m.Idle(), 0))))
	}
	if ground, ok := m.Play.Claim(); ok {
		r.notes = append(r.notes, text.M("board.claim", "Ground", text.M("cause."+string(ground))))
	}
	return r
}

func (c *call) addInvitation(r *Reply, m match.Match, seat storage.Seat) {
	if seat.State == storage.Vacant {
		r.notes, r.buttons = append(r.notes, text.M("board.vacant")), []ticket{{subject: vacancyTicket, game: m.ID}}
		return
	}
	r.notes = append(r.notes, text.M("board.invited", "Player", c.occupant(seat)))
	r.buttons = ticket{subject: challengeTicket, game: m.ID}.withDecline()
}

// handOver saves a game whose turn has just begun, and pings the member who has it.
func (c *call) handOver(m match.Match, lines ...text.Message) *Reply {
	c.save(m)
	r := c.show(m, lines...)
	c.pingToMove(r, m)
	return r
}

func (c *call) pingToMove(r *Reply, m match.Match) {
	if m.Ending == nil && !m.Solo() {
		c.ping(r, m.Seats[m.Turn()])
	}
}

// blackAtBottom follows the preference of the member to move. The board does not
// turn for the computer's move.
func (c *call) blackAtBottom(m match.Match) bool {
	side := m.Turn()
	if m.Seats[side].State == storage.Computer {
		side = side.Other()
	} else if m.Ending != nil {
		return false
	}
	member := m.Seats[side].Member
	return side == chess.Black && member != 0 && c.tx.Member(c.Place.Server, member).OwnView
}

// facts are the lines under the board.
func (b *board) facts(stress func(text.Message) text.Message) (lines []text.Message) {
	if !b.Solo() || b.asker.Place != ConsolePlace {
		lines = append(lines, text.M("board.seats", "White", b.asker.occupant(b.Seats[chess.White]), "Black", b.asker.occupant(b.Seats[chess.Black])))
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
	return text.M(map[chess.Result]string{
		chess.WhiteWins: "board.white_leads", chess.BlackWins: "board.black_leads", chess.Draw: "board.level",
	}[b.view.Position.OnPoints()])
}

var resultKeys = map[chess.Result]string{
	chess.WhiteWins: "result.white", chess.BlackWins: "result.black", chess.Draw: "result.draw", chess.NoResult: "result.aborted",
}

// headline is whose move it is, or the result.
func (b *board) headline() text.Message {
	if b.Ending != nil {
		return text.M(resultKeys[b.Ending.Result])
	}
	return text.M([...]string{"board.white_to_move", "board.black_to_move"}[b.Turn()])
}

func (b *board) state(stress func(text.Message) text.Message) text.Message {
	if b.Ending != nil {
		return text.Join(": ", stress(b.headline()), b.cause())
	}
	line := stress(b.headline())
	if !b.Solo() || b.asker.Place != ConsolePlace {
		line = text.Join(": ", line, b.asker.occupant(b.Seats[b.Turn()]))
	}
	if b.view.Position.InCheck() {
		return inline(line, stress(text.M("board.check")))
	}
	return line
}

func (b *board) cause() text.Message {
	e := b.Ending
	cause := text.M("cause."+string(e.Cause), "By", b.asker.mention(e.By), "ToMove", sideName(b.Turn()))
	if b.Rules() == chess.Capture && e.Result != chess.NoResult && (e.Cause == match.Stopped || e.Cause == chess.NoMoves || e.Cause == chess.PlyLimit) {
		return text.M("result.on_points", "Cause", cause)
	}
	return cause
}

func (b *board) ratingChanges() text.Message {
	var changes []text.Message
	for side, change := range b.Ending.Ratings {
		if seat := b.Seats[side]; seat.State == storage.Taken {
			figures := fmt.Sprintf("%s (%+d)", ratingFigure(change.After, change.Provisional), rounded(change.After)-rounded(change.Before))
			changes = append(changes, text.Join[any](" ", b.asker.occupant(seat), figures))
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
	return text.M("board.alt", "Bottom", sideName(bottom), "State", b.headline(), "White", pieces(chess.White), "Black", pieces(chess.Black))
}

func sideName(c chess.Color) text.Message { return text.M("side." + c.String()) }
func roleName(r chess.Role) text.Message  { return text.M("piece." + r.String()) }

// numbered writes a move as "12. Nf3" or "12... Nf6".
func numbered(p chess.Position, m chess.Move) string {
	return strconv.Itoa(p.MoveNumber()) + [...]string{". ", "... "}[p.Turn()] + p.SAN(m)
}

func clockFace(left time.Duration) text.Message {
	switch seconds := int(left.Round(time.Second).Seconds()); {
	case seconds < 3600:
		return text.Raw(fmt.Sprintf("%d:%02d", seconds/60, seconds%60))
	case seconds < 48*3600:
		return text.M("time.hours_minutes", "Hours", seconds/3600, "Minutes", seconds/60%60)
	default:
		return text.M("time.days_hours", "Days", seconds/86400, "Hours", seconds/3600%24)
	}
}
