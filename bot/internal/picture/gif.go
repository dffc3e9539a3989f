package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"slices"
	"sync"

	"chessbot/chess"
)

// MaxAnimatedPlies is the longest game in which every ply gets a frame. It keeps
// an animation under Discord's 10 MiB even if every frame were a whole board.
const MaxAnimatedPlies = 300

var animationTiles = sync.OnceValue(func() *tileSet { return newTileSet(60) })

// GIF animates a game from its first position to its last.
func GIF(g *chess.Game, caption Caption) []byte {
	stride := (g.Plies() + MaxAnimatedPlies - 1) / MaxAnimatedPlies
	views, moves, ply := []View{{Position: g.Start()}}, []string{""}, 0
	for p, m := range g.All() {
		if ply++; ply%stride == 0 || ply == g.Plies() {
			views, moves = append(views, View{Position: p.Play(m), Last: m}), append(moves, p.Numbered(m))
		}
	}
	tiles := animationTiles()
	colors := append(slices.Clone(palette), color.Transparent)
	screen := image.Config{ColorModel: colors, Width: tiles.bounds().Dx(), Height: tiles.bounds().Dy() + 2*bandHeight}
	var shown [64]*look
	var film []byte
	for i, v := range views {
		// The band with the move is under the board, so that most frames leave the upper one out.
		hundredths, last := 80, i == len(views)-1
		area := image.Rect(0, screen.Height-bandHeight, screen.Width, screen.Height)
		if i == 0 || last {
			area.Min.Y = 0
		}
		img := tiles.frame(v, &shown, area, colors)
		drawBand(img, screen.Height-bandHeight, caption.player(chess.White), moves[i])
		switch {
		case last:
			hundredths *= 5
			drawBand(img, 0, caption.player(chess.Black), caption.Result)
		case i == 0:
			drawBand(img, 0, caption.player(chess.Black), "")
		}
		header, frame := encodeFrame(screen, img, hundredths)
		if i == 0 {
			film = slices.Concat(header, []byte(loopForEver))
		}
		film = append(film, frame...)
	}
	return append(film, trailer...)
}

const loopForEver, trailer = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00", ";"

// encodeFrame takes a GIF of one frame apart. image/gif wants all frames at once,
// which for a long game is 70 MB.
func encodeFrame(screen image.Config, img *image.Paletted, delay int) (header, frame []byte) {
	var file bytes.Buffer
	whole := must(&file, gif.EncodeAll(&file, &gif.GIF{Config: screen, Image: []*image.Paletted{img}, Delay: []int{delay}})).Bytes()
	const beforePalette, paletteSizeAt = 13, 10
	end := beforePalette + 3*(2<<(whole[paletteSizeAt]&7))
	return whole[:end], whole[end : len(whole)-len(trailer)]
}

// frame draws the squares that differ from those shown so far, and leaves the rest,
// of at least an area, in the last of the colours, which is transparent.
func (t *tileSet) frame(v View, shown *[64]*look, area image.Rectangle, colors color.Palette) *image.Paletted {
	var changed []int
	offset := image.Pt(0, bandHeight)
	for i := range shown {
		if l := v.look(i/8, i%8); shown[i] == nil || *shown[i] != l {
			shown[i], changed, area = &l, append(changed, i), area.Union(t.area(i/8, i%8).Add(offset))
		}
	}
	img := &image.Paletted{Rect: area.Sub(offset), Stride: area.Dx(), Palette: colors}
	img.Pix = bytes.Repeat([]byte{uint8(len(colors) - 1)}, area.Dx()*area.Dy())
	for _, i := range changed {
		t.drawSquare(img, v, i/8, i%8)
	}
	img.Rect = area
	return img
}
