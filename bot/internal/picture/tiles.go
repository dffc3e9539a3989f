package picture

import (
	"image"
	"image/color"
	"math"
	"sync"

	"chessbot/chess"
)

// A look is all that decides how a square is drawn, its coordinates aside.
type look struct {
	ground  ground
	color   chess.Color
	role    chess.Role
	checked bool
	goal    bool // A king wins by reaching the square.
}

func (v View) look(row, column int) look {
	s := v.square(row, column)
	piece := v.Position.At(s)
	l := look{ground: ground((row + column) % 2), color: piece.Color, role: piece.Role}
	if v.Last != 0 && (s == v.Last.From() || s == v.Last.Landing()) {
		l.ground += markedLight
	}
	l.goal = v.Position.Rules().Traits().Goal.Has(s)
	l.checked = piece.Role == chess.King && piece.Color == v.Position.Turn() && v.Position.InCheck()
	return l
}

// A tileSet draws boards at one size, from squares that are each rendered once.
type tileSet struct {
	size   int
	tiles  map[look]func() []uint8
	labels map[byte]*image.Alpha
}

func newTileSet(size int) *tileSet {
	t := &tileSet{size, map[look]func() []uint8{}, map[byte]*image.Alpha{}}
	for _, label := range []byte("abcdefgh12345678") {
		t.labels[label] = labelMask(label, size)
	}
	for c := range chess.Color(2) {
		for role := range chess.King + 1 {
			piece := sync.OnceValue(func() sprite { return newSprite(c, role, size) })
			for g := range grounds {
				for _, l := range []look{{g, c, role, false, false}, {g, c, role, true, false}, {g, c, role, false, true},
					{g, c, role, true, true}} {
					t.tiles[l] = sync.OnceValue(func() []uint8 { return t.render(l, piece) })
				}
			}
		}
	}
	return t
}

func (t *tileSet) render(l look, piece func() sprite) []uint8 {
	tile := make([]uint8, t.size*t.size)
	nearest := map[color.RGBA]uint8{}
	for i := range tile {
		c := themes[""].grounds[l.ground]
		x, y := i%t.size, i/t.size
		if fromEdge := min(x, y, t.size-1-x, t.size-1-y); l.goal && fromEdge < t.size/16 {
			c = mix(c, ink, 0.7)
		}
		if l.checked {
			half := float64(t.size) / 2
			distance := math.Hypot(float64(x)+0.5-half, float64(y)+0.5-half) / half
			c = mix(c, alarm, min(max(1.9-1.5*distance, 0), 1))
		}
		if l.role != 0 {
			c = mix(c, ink, float64(piece().body.Pix[i])/0xff)
			c = mix(c, paper, float64(piece().lightParts.Pix[i])/0xff)
		}
		index, known := nearest[c]
		if !known {
			index = nearestOn(l.ground, c)
			nearest[c] = index
		}
		tile[i] = index
	}
	return tile
}

func (t *tileSet) area(row, column int) image.Rectangle {
	return image.Rect(column*t.size, row*t.size, (column+1)*t.size, (row+1)*t.size)
}

func (t *tileSet) bounds() image.Rectangle { return image.Rect(0, 0, 8*t.size, 8*t.size) }

// drawSquare paints one square, which must lie within the image.
func (t *tileSet) drawSquare(img *image.Paletted, v View, row, column int) {
	l, corner := v.look(row, column), t.area(row, column).Min
	tile := t.tiles[l]()
	for y := range t.size {
		copy(img.Pix[img.PixOffset(corner.X, corner.Y+y):], tile[y*t.size:(y+1)*t.size])
	}
	file, rank := v.labels(row, column)
	for _, label := range [...]byte{file, rank} {
		if label != 0 {
			t.drawLabel(img, corner, l.ground, label)
		}
	}
}

// labels returns the coordinates that a square shows, and zero for one that it does not.
func (v View) labels(row, column int) (file, rank byte) {
	s := v.square(row, column)
	if row == 7 {
		file = 'a' + byte(s.File())
	}
	if column == 0 {
		rank = '1' + byte(s.Rank())
	}
	return file, rank
}

// board paints all the squares.
func (t *tileSet) board(v View) *image.Paletted {
	img := image.NewPaletted(t.bounds(), palettes[v.Theme])
	for i := range 64 {
		t.drawSquare(img, v, i/8, i%8)
	}
	return img
}

// drawLabel writes only on bare ground, so that it passes behind a king's glow.
func (t *tileSet) drawLabel(img *image.Paletted, corner image.Point, g ground, label byte) {
	mask := t.labels[label]
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
		for x := mask.Rect.Min.X; x < mask.Rect.Max.X; x++ {
			shade := int(mask.AlphaAt(x, y).A) * shades / 0x100
			if pixel := &img.Pix[img.PixOffset(corner.X+x, corner.Y+y)]; shade > 0 && *pixel == rampIndex(g, towardsInk, 0) {
				*pixel = rampIndex(g, towardsLabel, shade)
			}
		}
	}
}
