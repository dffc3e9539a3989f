package study

import (
	"slices"
	"strings"

	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/chess/pgn"
)

// mostLoggedPlies fit a message.
const mostLoggedPlies = 160

// showLog lists a game's main line, or as much of its end as fits.
func showLog(c *command.Call, s source) (*view.Reply, error) {
	subject, line := subjectOf(s), slices.Collect(s.Line(pgn.Root))
	if len(line) == 0 {
		return c.Scene.Say(subject.say("report.log_empty", "study.log_empty")), nil
	}
	r := c.Scene.Say(subject.say("report.log", "study.log"))
	subject.addOpening(r)
	var moves []string
	for _, id := range line[max(len(line)-mostLoggedPlies, 0):] {
		if before := s.Nodes[s.Nodes[id].Parent].Position; before.Turn() == chess.Black && moves != nil {
			moves = append(moves, before.SAN(s.Nodes[id].Move))
		} else {
			moves = append(moves, before.Numbered(s.Nodes[id].Move))
		}
	}
	r.AddLines(text.CodeBlock(strings.Join(moves, " ")))
	if len(line) > mostLoggedPlies {
		r.AddNotes(subject.say("report.log_cut", "study.log_cut"))
	}
	subject.addCount(c.Scene.Formatter, r)
	return r, nil
}

// showPGN gives a game as a file, or in the text where no file can be sent.
func showPGN(c *command.Call, s source) (*view.Reply, error) {
	const fitsInMessage = 1800
	g, subject := s.Game, subjectOf(s)
	if s.isOwn() && s.own.HidesPosition() && s.own.FromFEN { // Its FEN tag would show the start.
		return nil, match.ErrBlindfold
	}
	if s.isOwn() { // The tree may have the moves that were added in a viewer.
		g = c.Scene.PGN(s.own)
		g.Nodes = s.Nodes
	}
	r, record := c.Scene.Say(subject.say("report.pgn", "study.pgn")), g.String()
	switch {
	case c.Scene.Console:
		return c.Scene.Say(text.Raw(record)), nil
	case !c.Scene.CannotAttach:
		r.Attach(view.NewFile(subject.fileName("game", ".pgn"), text.Message{}, []byte(record)))
	case len(record) < fitsInMessage:
		r.AddLines(text.CodeBlock(strings.ReplaceAll(record, "`", "'")))
	default:
		return nil, text.Refuse("fault.cannot_attach")
	}
	subject.addCount(c.Scene.Formatter, r)
	return r, nil
}

func orderReview(c *command.Call, s source) (*view.Reply, error) {
	return nil, order(c, reviewReport, s)
}

func orderAnimation(c *command.Call, s source) (*view.Reply, error) {
	if c.Access.CannotAttach {
		return nil, text.Refuse("fault.cannot_attach")
	}
	return nil, order(c, animation, s)
}

func order(c *command.Call, kind reportKind, s source) error {
	subject := subjectOf(s)
	if s.isOwn() || kind == reviewReport {
		if err := s.checkOver(); err != nil {
			return err
		}
	}
	if err := checkVisible(c, s); err != nil {
		return err
	}
	if subject.Play.Plies() == 0 {
		return text.Refusal{Message: subject.say("game.no_moves", "study.log_empty")}
	}
	if kind == reviewReport {
		if err := c.Tx.CheckEngineHelp(c.Member.ID, subject.Play.Positions()...); err != nil {
			return err
		}
	}
	if s.isOwn() {
		return orderReport(c.Tx, report{Kind: kind, Game: s.own.ID}, c.Member.ID)
	}
	if kind == reviewReport && !c.Scene.Console { // The review's Study button needs the game to be kept.
		s.file = nil
		v := newViewer(c.Tx, s)
		addViewer(c.Tx, &v.viewer, c.Member.ID)
		subject.Viewer = v.ID
	}
	return orderReport(c.Tx, report{Kind: kind, Outside: &subject}, c.Member.ID)
}
