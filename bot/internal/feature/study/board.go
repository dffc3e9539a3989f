package study

import (
	"cmp"
	"fmt"
	"strings"

	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/picture"
	"chessbot/chess"
	"chessbot/chess/pgn"
	"chessbot/storage"
)

// viewerReply shows a viewer's position, with some more lines above the board.
func viewerReply(s view.Scene, v openedViewer, more ...text.Message) *view.Reply {
	const longestComment = 700
	g, node := v.source.Game, v.source.Nodes[v.At]
	lines := append(headingOf(s.Formatter, v), moveLine(g, v.At))
	if prose := node.Prose(); prose != "" {
		lines = append(lines, text.Raw("“"+text.Clipped(prose, longestComment)+"”"))
	}
	if len(node.Children) > 1 {
		lines = append(lines, text.M("study.next_moves", "Moves", nextMoves(g, node.Children)))
	}
	board := picture.View{Position: node.Position, Last: node.Move, Flipped: v.Flipped, Shapes: append(v.Shapes, node.Shapes()...)}
	r := s.DiagramOf(board, append(lines, more...)...)
	if v.Private {
		r.MakePrivate()
	} else if v.At == pgn.Root && !s.Console {
		r.AddNotes(s.IfReadable("study.how", "study.how_unread"))
	}
	r.AddButtons(viewerButtons(v)...)
	if !s.Console {
		r.AddMenus(node.Position, view.ButtonID{Subject: moveMenu, Game: storage.GameID(v.ID), Revision: 1})
	}
	return r
}

// headingOf names the players and the result, and the game's place in its file.
func headingOf(f view.Formatter, v openedViewer) []text.Message {
	var parts []text.Message
	result := v.source.Result
	if m := v.source.own; v.source.isOwn() {
		parts = append(parts, text.Raw(fmt.Sprint("#", m.ID)),
			text.Join(" – ", f.Name(m.Seats[chess.White]), f.Name(m.Seats[chess.Black])))
		if m.Ending != nil {
			result = m.Ending.Result
		}
	} else if names := namesOf(v.source.Game); names != [2]string{} {
		parts = append(parts, text.Bold(pairOf(names)))
	}
	if result != chess.NoResult {
		parts = append(parts, text.Raw(view.ResultFigures(result)))
	}
	if v.Count > 1 {
		parts = append(parts, text.M("study.game_of", "Number", v.Number, "Count", v.Count))
	}
	if parts == nil {
		return nil
	}
	return []text.Message{text.Inline(parts...)}
}

// namesOf returns a game's players, and "" for one who is not known.
func namesOf(g *pgn.Game) [2]string {
	return [2]string{strings.Trim(g.Tag("White"), "? "), strings.Trim(g.Tag("Black"), "? ")}
}

func pairOf(names [2]string) text.Message {
	const longestName = 60
	return text.Raw(text.Clipped(cmp.Or(names[0], "?"), longestName) + " – " + text.Clipped(cmp.Or(names[1], "?"), longestName))
}

func moveLine(g *pgn.Game, at pgn.NodeID) text.Message {
	p := g.Nodes[at].Position
	parts := []text.Message{view.ToMove(p)}
	if outcome, over := chess.NewGame(p).Outcome(); over && len(p.AppendMoves(nil)) == 0 {
		parts[0] = text.Bold(view.OnBoard(outcome.Cause, p))
	}
	if at != pgn.Root {
		parts = append(parts, text.M("board.last_move", "Move", g.Numbered(at)))
	}
	if !g.Nodes[at].OnMainLine {
		parts = append(parts, text.M("study.variation"))
	}
	return text.Inline(parts...)
}

func nextMoves(g *pgn.Game, children []pgn.NodeID) string {
	const most = 16
	var moves []string
	for _, child := range children[:min(len(children), most)] {
		moves = append(moves, g.Numbered(child))
	}
	return strings.Join(moves, ", ")
}

func viewerButtons(v openedViewer) (buttons []view.Button) {
	add := func(subject view.Subject, label text.Key) {
		button := view.NewButton(view.ButtonID{Subject: subject, Game: storage.GameID(v.ID)}, label)
		button.Primary = subject == nextButton
		buttons = append(buttons, button)
	}
	add(firstButton, "button.first")
	add(backButton, "button.back")
	add(nextButton, "button.forward")
	add(lastButton, "button.last")
	add(flipButton, "button.flip")
	if v.source.checkOver() == nil {
		add(bestButton, "button.best_move")
		add(reviewButton, "button.review")
		add(playButton, "button.play_from_here")
	}
	if !v.source.Nodes[v.At].OnMainLine {
		add(mainLineButton, "button.main_line")
	}
	if v.Count > 1 {
		add(nextGameButton, "button.next_game")
	}
	return buttons
}
