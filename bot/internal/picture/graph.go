package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"strconv"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"chessbot/chess"
)

// A chart plots White's chances, from 0 to 1, against plies.
type chart struct {
	*image.RGBA
	plot  image.Rectangle
	plies int
}

// Graph draws White's chances in each position of a game as a PNG, with a dot on
// each of the marked ones. There must be two positions or more.
func Graph(start chess.Position, chances []float64, marked []int) []byte {
	c := chart{image.NewRGBA(image.Rect(0, 0, 640, 320)), image.Rect(64, 18, 620, 282), len(chances) - 1}
	c.fill(c.Rect, color.RGBA{49, 46, 43, 255})
	c.fill(c.plot, ink)

	outline := [][2]float64{c.at(c.plies, 0), c.at(0, 0)}
	for ply, share := range chances {
		outline = append(outline, c.at(ply, share))
	}
	c.polygon(outline, color.RGBA{240, 238, 232, 255})
	c.drawAxes(start)
	for _, ply := range marked {
		c.dot(c.at(ply, chances[ply]), 9, paper)
		c.dot(c.at(ply, chances[ply]), 7, alarm)
	}
	var file bytes.Buffer
	return must(&file, png.Encode(&file, c.RGBA)).Bytes()
}

func (c chart) at(ply int, share float64) [2]float64 {
	return [2]float64{
		float64(c.plot.Min.X) + float64(c.plot.Dx()*ply)/float64(c.plies),
		float64(c.plot.Max.Y) - float64(c.plot.Dy())*share,
	}
}

func (c chart) drawAxes(start chess.Position) {
	grid := color.NRGBA{128, 128, 128, 110}
	pen := font.Drawer{Dst: c, Src: image.NewUniform(color.Gray{200}), Face: face(18)}
	write := func(label string, x, y, halvesLeft int) {
		pen.Dot = fixed.P(x-pen.MeasureString(label).Round()*halvesLeft/2, y)
		pen.DrawString(label)
	}
	for _, percent := range []int{0, 50, 100} {
		y := int(c.at(0, float64(percent)/100)[1])
		c.fill(image.Rect(c.plot.Min.X, y, c.plot.Max.X, y+1), grid)
		write(strconv.Itoa(percent)+"%", c.plot.Min.X-6, y+6, 2)
	}
	every := 1
	for _, every = range []int{1, 2, 5, 10, 20, 50, 100} {
		if c.plies/2/every <= 10 {
			break
		}
	}
	// A move's number stands at the position after White's half of it.
	for ply := 1 + int(start.Turn()); ply <= c.plies; ply += 2 {
		if number := start.MoveNumber() + ply/2; number%every == 0 {
			x := int(c.at(ply, 0)[0])
			c.fill(image.Rect(x, c.plot.Min.Y, x+1, c.plot.Max.Y), grid)
			write(strconv.Itoa(number), x, c.plot.Max.Y+26, 1)
		}
	}
}

func (c chart) fill(area image.Rectangle, paint color.Color) {
	draw.Draw(c.RGBA, area, image.NewUniform(paint), image.Point{}, draw.Over)
}

func (c chart) polygon(corners [][2]float64, paint color.Color) {
	shape := vector.NewRasterizer(c.Rect.Dx(), c.Rect.Dy())
	shape.MoveTo(float32(corners[0][0]), float32(corners[0][1]))
	for _, corner := range corners[1:] {
		shape.LineTo(float32(corner[0]), float32(corner[1]))
	}
	shape.ClosePath()
	shape.Draw(c.RGBA, c.Rect, image.NewUniform(paint), image.Point{})
}

func (c chart) dot(centre [2]float64, radius float64, paint color.Color) {
	var corners [24][2]float64
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(corners)))
		corners[i] = [2]float64{centre[0] + radius*cos, centre[1] + radius*sin}
	}
	c.polygon(corners[:], paint)
}
