package picture

import (
	"bytes"
	"image"
	"sync"

	"github.com/go-fonts/dejavu/dejavusans"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"chessbot/chess"
)

// The pieces and coordinates are glyphs of DejaVu Sans. Its licence is docs/DejaVu-LICENSE.txt.
var typeface = sync.OnceValue(func() *opentype.Font { return must(opentype.Parse(dejavusans.TTF)) })

// must is for what can fail only by a mistake here: the embedded font, and writing to memory.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func face(pixels float64) font.Face {
	return must(opentype.NewFace(typeface(), &opentype.FaceOptions{Size: pixels, DPI: 72}))
}

const oversampling = 4

// A sprite is a piece: its whole body is painted in ink, then its light parts on top.
type sprite struct{ body, lightParts *image.Alpha }

// newSprite works at several times the size, in black and white, and scales the result down.
func newSprite(c chess.Color, role chess.Role, size int) sprite {
	large := size * oversampling
	// The font's pawn and rook are as tall as its king. A small pawn cannot be taken for a bishop on a phone, and
	// all pieces must leave the corners to the coordinates.
	scale := [...]float64{chess.Pawn: 0.8, chess.Knight: 0.96, chess.Bishop: 1, chess.Rook: 0.9, chess.Queen: 0.96, chess.King: 1}[role]
	glyph := glyphMask('♔'+rune(6*c)+rune(chess.King-role), large, scale)

	// The glyphs are line art, through which the square would show.
	body := enclosed(glyph)
	lightParts := image.NewAlpha(body.Rect)
	for i := range lightParts.Pix {
		lightParts.Pix[i] = body.Pix[i] &^ glyph.Pix[i]
	}
	return sprite{shrink(thickened(body, large/160)), shrink(lightParts)}
}

// glyphMask draws a piece in a square, centred, and on a base line that all pieces share.
func glyphMask(piece rune, size int, scale float64) *image.Alpha {
	mask := image.NewAlpha(image.Rect(0, 0, size, size))
	pen := font.Drawer{Dst: mask, Src: image.Opaque, Face: face(scale * float64(size))}
	bounds, _ := pen.BoundString(string(piece))
	pen.Dot = fixed.Point26_6{X: (fixed.I(size) - bounds.Min.X - bounds.Max.X) / 2, Y: fixed.I(size * 84 / 100)}
	pen.DrawString(string(piece))
	for i, cover := range mask.Pix {
		mask.Pix[i] = cover >> 7 * 0xff
	}
	return mask
}

// enclosed returns a shape with its holes filled: all that cannot be reached from
// a corner. A glyph has a margin, so it does no harm that rows wrap around.
func enclosed(shape *image.Alpha) *image.Alpha {
	filled := &image.Alpha{Pix: bytes.Repeat([]byte{0xff}, len(shape.Pix)), Stride: shape.Stride, Rect: shape.Rect}
	for outside := []int{0}; len(outside) > 0; outside = outside[1:] {
		for _, step := range [...]int{1, -1, shape.Stride, -shape.Stride} {
			if i := outside[0] + step; i >= 0 && i < len(shape.Pix) && filled.Pix[i] != 0 && shape.Pix[i] == 0 {
				filled.Pix[i], outside = 0, append(outside, i)
			}
		}
	}
	return filled
}

// thickened grows a shape, so that an outline still shows on a phone.
func thickened(shape *image.Alpha, radius int) *image.Alpha {
	grown, rows := image.NewAlpha(shape.Rect), radius*shape.Stride
	for i := rows; i < len(shape.Pix)-rows; i++ {
		grown.Pix[i] = shape.Pix[i] | shape.Pix[i-radius] | shape.Pix[i+radius] | shape.Pix[i-rows] | shape.Pix[i+rows]
	}
	return grown
}

// shrink averages blocks of pixels. A general scaler would add a tenth of a second to the first reply.
func shrink(large *image.Alpha) *image.Alpha {
	small := image.NewAlpha(image.Rectangle{Max: large.Rect.Max.Div(oversampling)})
	for i := range small.Pix {
		corner, sum := large.PixOffset(i%small.Stride*oversampling, i/small.Stride*oversampling), 0
		for j := range oversampling * oversampling {
			sum += int(large.Pix[corner+j/oversampling*large.Stride+j%oversampling])
		}
		small.Pix[i] = uint8(sum / (oversampling * oversampling))
	}
	return small
}

// labelMask draws a coordinate in a square: a rank at the top left, a file at the bottom right.
func labelMask(label byte, size int) *image.Alpha {
	height, margin := size*25/100, size/80
	pen := font.Drawer{Src: image.Opaque, Face: face(float64(height))}
	width := pen.MeasureString(string(label)).Ceil()
	origin := image.Pt(margin, margin+height*4/5)
	if label >= 'a' {
		origin = image.Pt(size-margin-width, size-margin-height/6)
	}
	mask := image.NewAlpha(image.Rect(origin.X, origin.Y-height, origin.X+width+1,
		origin.Y+height/4).Intersect(image.Rect(0, 0, size, size)))
	pen.Dst = mask
	for boldness := range 2 {
		pen.Dot = fixed.P(origin.X, origin.Y).Add(fixed.Point26_6{X: fixed.Int26_6(40 * boldness)})
		pen.DrawString(string(label))
	}
	return mask
}
