package view

import (
	"regexp"

	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/picture"
	"chessbot/chess"
)

// A diagram is a position that belongs to no game.
type diagram struct {
	view             picture.View
	letters, picture bool
}

var fenLine = regexp.MustCompile("(?m)^FEN: `([^`]+)`$")

// DiagramFEN returns the position of a message of the bot's that shows a puzzle, or "".
func DiagramFEN(content string) string {
	if found := fenLine.FindStringSubmatch(content); found != nil {
		return found[1]
	}
	return ""
}

// Diagram shows a game's last position from the side to move.
func (s Scene) Diagram(g *chess.Game, title text.Message, lines ...text.Message) *Reply {
	p, pictured := g.Position(), !s.Settings.NoPicture && !s.CannotAttach && !s.Console
	first := []text.Message{title, text.Bold(toMove(p.Turn()))}
	if before, m, ok := g.Last(); ok {
		first = append(first, text.M("board.last_move", "Move", Numbered(before, m)))
	}
	r := s.Say(append([]text.Message{text.Inline(first...)}, lines...)...)
	r.diagram = &diagram{picture.ViewOf(g, p.Turn() == chess.Black), !pictured || !s.Settings.NoLetters, pictured}
	r.notes = []text.Message{text.Raw("FEN: `" + p.FEN() + "`")}
	return r
}
