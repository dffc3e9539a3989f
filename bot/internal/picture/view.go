// Package picture draws a position as letters or as a PNG, a game as a GIF, and
// a review as a graph.
package picture

import (
	"chessbot/chess"
	"chessbot/chess/pgn"
)

// A View is a position as it is to be shown.
type View struct {
	Position chess.Position
	// Last is the move that is marked, unless it is zero.
	Last    chess.Move
	Flipped bool // Black is at the bottom
	Theme   Theme
	// Shapes are drawn over the picture.
	Shapes []pgn.Shape
}

// ViewOf shows a game's current position.
func ViewOf(g *chess.Game, flipped bool) View {
	_, last, _ := g.Last()
	return View{Position: g.Position(), Last: last, Flipped: flipped}
}

// square returns what is shown at a place, counted from the top left.
func (v View) square(row, column int) chess.Square {
	s := chess.Square((7-row)*8 + column)
	if v.Flipped {
		return 63 - s
	}
	return s
}

// Letters draws the board with Black in upper case, with its ranks and files.
func (v View) Letters() string {
	text := make([]byte, 0, 128)
	for row := range 8 {
		text = append(v.appendRow(text, row), ' ', ' ', v.square(row, 0).String()[1], '\n')
	}
	text = append(text, '\n')
	for column := range 8 {
		text = append(text, v.square(0, column).String()[0])
	}
	return string(text)
}

// Plain draws the eight rows of Letters alone, each with its line end.
func (v View) Plain() string {
	var text []byte
	for row := range 8 {
		text = append(v.appendRow(text, row), '\n')
	}
	return string(text)
}

func (v View) appendRow(text []byte, row int) []byte {
	letters := [2]string{chess.White: ".pnbrqk", chess.Black: ".PNBRQK"}
	for column := range 8 {
		piece := v.Position.At(v.square(row, column))
		text = append(text, letters[piece.Color][piece.Role])
	}
	return text
}
