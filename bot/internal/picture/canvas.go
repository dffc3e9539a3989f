package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// A canvas is a picture in full colour, for shapes with soft edges.
type canvas struct{ *image.RGBA }

type point struct{ x, y float64 }

func newCanvas(width, height int) canvas {
	return canvas{image.NewRGBA(image.Rect(0, 0, width, height))}
}

func (c canvas) png() []byte {
	var file bytes.Buffer
	return must(&file, png.Encode(&file, c.RGBA)).Bytes()
}

func (c canvas) fill(area image.Rectangle, paint color.Color) {
	draw.Draw(c.RGBA, area, image.NewUniform(paint), image.Point{}, draw.Over)
}

func (c canvas) polygon(paint color.Color, corners ...point) { c.polygons(paint, [][]point{corners}) }

func (c canvas) polygons(paint color.Color, all [][]point) {
	shape := vector.NewRasterizer(c.Rect.Dx(), c.Rect.Dy())
	for _, corners := range all {
		shape.MoveTo(float32(corners[0].x), float32(corners[0].y))
		for _, corner := range corners[1:] {
			shape.LineTo(float32(corner.x), float32(corner.y))
		}
		shape.ClosePath()
	}
	shape.Draw(c.RGBA, c.Rect, image.NewUniform(paint), image.Point{})
}

// beside returns a function for the points along and aside of the way from one point to another, and its length.
func beside(from, to point) (at func(along, aside float64) point, length float64) {
	length = max(math.Hypot(to.x-from.x, to.y-from.y), 1)
	dx, dy := (to.x-from.x)/length, (to.y-from.y)/length
	return func(along, aside float64) point {
		return point{from.x + along*dx - aside*dy, from.y + along*dy + aside*dx}
	}, length
}

// stroke draws a line that reaches half its width to either side of some points.
func (c canvas) stroke(paint color.Color, half float64, line []point) {
	var segments [][]point
	for i := range line[1:] {
		at, length := beside(line[i], line[i+1])
		segments = append(segments, []point{at(-1, half), at(length+1, half), at(length+1, -half), at(-1, -half)})
	}
	c.polygons(paint, segments)
}

func (c canvas) dot(centre point, radius float64, paint color.Color) {
	c.polygon(paint, circle(centre, radius)...)
}

// An anchor is the part of a text that stands at its x.
type anchor int

const (
	atStart anchor = iota
	atMiddle
	atEnd
)

// write puts a text on a baseline.
func (c canvas) write(f font.Face, s string, x, y int, at anchor, paint color.Color) {
	pen := font.Drawer{Dst: c.RGBA, Src: image.NewUniform(paint), Face: f}
	pen.Dot = fixed.P(x-pen.MeasureString(s).Round()*int(at)/2, y)
	pen.DrawString(s)
}

var (
	backdrop  = color.RGBA{49, 46, 43, 255}
	lettering = color.Gray{215}
	grid      = color.NRGBA{128, 128, 128, 110}
)

func circle(centre point, radius float64) []point {
	corners := make([]point, 32)
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(corners)))
		corners[i] = point{centre.x + radius*cos, centre.y + radius*sin}
	}
	return corners
}
