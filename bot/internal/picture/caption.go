package picture

import (
	"image"
	"strings"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"chessbot/chess"
)

// A Caption is what a picture says of its game.
type Caption struct {
	Players [2]string
	Result  string
}

const bandHeight = 36

// player begins with a king, which is all that is left of a name in a script that the font lacks.
func (c Caption) player(side chess.Color) string {
	// Light on dark, the solid king is the white one.
	return [...]string{"♚ ", "♔ "}[side] + drawable(c.Players[side])
}

func drawable(s string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if glyph, _ := typeface().GlyphIndex(nil, r); glyph == 0 || !unicode.IsGraphic(r) {
			return -1
		}
		return r
	}, s))
}

// fitted cuts a text to a width.
func fitted(f font.Face, s string, width int) string {
	for runes := []rune(s); font.MeasureString(f, s).Ceil() > width && len(runes) > 1; {
		runes = runes[:len(runes)-1]
		s = string(runes) + "…"
	}
	return s
}

// drawBand writes at both ends of a dark band across an image.
func drawBand(img *image.Paletted, top int, left, right string) {
	const margin, baseline, keptForRight = 10, 26, 190
	mask := image.NewAlpha(image.Rect(img.Rect.Min.X, top, img.Rect.Max.X, top+bandHeight))
	pen := font.Drawer{Dst: mask, Src: image.Opaque, Face: face(22), Dot: fixed.P(margin, top+baseline)}
	pen.DrawString(fitted(pen.Face, left, mask.Rect.Dx()-keptForRight))
	pen.Dot.X = fixed.I(mask.Rect.Max.X-margin) - pen.MeasureString(right)
	pen.DrawString(right)
	band := img.Pix[img.PixOffset(img.Rect.Min.X, top):]
	for i, cover := range mask.Pix {
		band[i] = greyIndex(int(cover) * shades / 0x100)
	}
}

// Legible returns a member's name if the pictures can write it properly, and else their user name, if
// that is known. The font lacks some scripts, and nothing here joins letters or writes from the right.
func Legible(name, username string) string {
	illegible := drawable(name) == "" || strings.ContainsFunc(name, func(r rune) bool {
		return unicode.IsLetter(r) && (drawable(string(r)) == "" || unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Nko))
	})
	if illegible && username != "" {
		return username
	}
	return name
}
