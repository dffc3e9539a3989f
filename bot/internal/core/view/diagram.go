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
	first := []text.Message{title, ToMove(g.Position())}
	if before, m, ok := g.Last(); ok {
		first = append(first, text.M("board.last_move", "Move", before.Numbered(m)))
	}
	return s.DiagramOf(picture.ViewOf(g, g.Position().Turn() == chess.Black), append([]text.Message{text.Inline(first...)}, lines...)...)
}

// DiagramOf shows a position under some lines, as the server's setting says, and gives its FEN.
func (s Scene) DiagramOf(v picture.View, lines ...text.Message) *Reply {
	r, pictured := s.Say(lines...), !s.Settings.NoPicture && !s.CannotAttach && !s.Console
	r.diagram = &diagram{v, !pictured || !s.Settings.NoLetters, pictured}
	r.AddNotes(text.Raw("FEN: `" + v.Position.FEN() + "`"))
	return r
}

// ToMove says whose move it is.
func ToMove(p chess.Position) text.Message { return text.Bold(toMove(p.Turn())) }
