package picture

import (
	"image"
	"image/color"
	"image/draw"

	"chessbot/chess"
)

// Compared draws the board as a PNG, with a red arrow for the move played and a green one for the better.
func (v View) Compared(played, better chess.Move) []byte {
	tiles := boardTiles()
	board := tiles.board(v)
	c := newCanvas(board.Rect.Dx(), board.Rect.Dy())
	draw.Draw(c.RGBA, c.Rect, board, image.Point{}, draw.Src)

	centre := func(s chess.Square) point {
		if v.Flipped {
			s = 63 - s
		}
		return point{(float64(s.File()) + 0.5) * float64(tiles.size), (7.5 - float64(s.Rank())) * float64(tiles.size)}
	}
	// They differ in width too, for those who cannot tell the colours apart.
	c.arrow(centre(played.From()), centre(played.Landing()), 5, color.NRGBA{214, 30, 30, 215})
	c.arrow(centre(better.From()), centre(better.Landing()), 9, color.NRGBA{16, 130, 50, 200})
	return c.png()
}

func (c canvas) arrow(from, to point, halfWidth float64, paint color.Color) {
	const headLength, tailGap = 36, 16
	at, length := beside(from, to)
	neck, wing := length-headLength, halfWidth+13
	c.polygon(paint, at(tailGap, halfWidth), at(neck, halfWidth), at(neck, wing), to, at(neck, -wing), at(neck, -halfWidth), at(tailGap, -halfWidth))
}
