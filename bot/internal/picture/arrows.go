package picture

import (
	"image"
	"image/color"
	"image/draw"
	"slices"

	"chessbot/chess"
)

// Compared draws the board as a PNG, with a red arrow for the move played and a green one for the better.
// The caption goes under it.
func (v View) Compared(played, better chess.Move, caption string) []byte {
	const captionHeight = 56
	c := v.canvas(captionHeight)
	// The arrows differ in width too, for those who cannot tell the colours apart.
	c.arrow(v.centre(played.From()), v.centre(played.Landing()), 5, shapeColors['R'])
	c.arrow(v.centre(better.From()), v.centre(better.Landing()), 9, shapeColors['G'])
	f := face(32)
	c.write(f, fitted(f, drawable(caption), c.Rect.Dx()-20), c.Rect.Dx()/2, c.Rect.Dy()-16, atMiddle, paper)
	return c.png()
}

func (c canvas) arrow(from, to point, halfWidth float64, paint color.Color) {
	const headLength, tailGap = 36, 16
	at, length := beside(from, to)
	neck, wing := length-headLength, halfWidth+13
	c.polygon(paint, at(tailGap, halfWidth), at(neck, halfWidth), at(neck, wing), to, at(neck, -wing), at(neck, -halfWidth),
		at(tailGap, -halfWidth))
}

// mostShapes is more than a board can show, and bounds the time that drawing takes.
const mostShapes = 32

var shapeColors = map[byte]color.NRGBA{
	'G': {16, 130, 50, 200}, 'R': {214, 30, 30, 215}, 'Y': {230, 150, 0, 215}, 'B': {20, 80, 200, 200},
}

// canvas paints the board, with an empty band of some height under it.
func (v View) canvas(band int) canvas {
	board := boardTiles().board(v)
	c := newCanvas(board.Rect.Dx(), board.Rect.Dy()+band)
	c.fill(c.Rect, backdrop)
	draw.Draw(c.RGBA, board.Rect, board, image.Point{}, draw.Src)
	return c
}

func (v View) centre(s chess.Square) point {
	if v.Flipped {
		s = 63 - s
	}
	return point{(float64(s.File()) + 0.5) * squareSize, (7.5 - float64(s.Rank())) * squareSize}
}

func (c canvas) ring(centre point, paint color.Color) {
	const outer, width = squareSize/2 - 2, 6
	hole := circle(centre, outer-width)
	slices.Reverse(hole)
	c.polygons(paint, [][]point{circle(centre, outer), hole})
}
