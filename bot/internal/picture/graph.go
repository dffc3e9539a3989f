package picture

import (
	"image"
	"image/color"
	"slices"
	"strconv"

	"golang.org/x/image/font"

	"chessbot/chess"
)

// A chart plots White's chances, from 0 to 1, against plies.
type chart struct {
	canvas
	plot  image.Rectangle
	plies int
}

// A Mark labels the position after so many plies.
type Mark struct {
	Ply   int
	Label string
}

// Graph draws White's chances in each position of a game as a PNG. There must be two positions or more.
func Graph(start chess.Position, chances []float64, marks []Mark, caption Caption) []byte {
	c := chart{newCanvas(640, 400), image.Rect(70, 48, 620, 322), len(chances) - 1}
	c.fill(c.Rect, backdrop)
	c.fill(c.plot, ink)
	outline := []point{c.at(c.plies, 0), c.at(0, 0)}
	for ply, share := range chances {
		outline = append(outline, c.at(ply, share))
	}
	c.polygon(color.RGBA{240, 238, 232, 255}, outline...)
	c.drawAxes(start)

	large := face(22)
	c.write(large, fitted(large, caption.player(chess.Black), 440), c.plot.Min.X, 32, atStart, paper)
	c.write(large, fitted(large, caption.player(chess.White), 440), c.plot.Min.X, 386, atStart, paper)
	c.write(large, caption.Result, c.plot.Max.X, 32, atEnd, paper)
	var labelled []image.Rectangle
	for _, mark := range marks {
		at := c.at(mark.Ply, chances[mark.Ply])
		box := c.placeLabel(at, font.MeasureString(large, mark.Label).Ceil()+12, labelled)
		labelled = append(labelled, box)
		c.polygon(alarm, point{at.x - 1, at.y}, point{at.x + 1, at.y}, point{at.x + 1, float64(box.Min.Y + 14)}, point{at.x - 1, float64(box.Min.Y + 14)})
		c.dot(at, 9, paper)
		c.dot(at, 7, alarm)
	}
	for i, box := range labelled {
		c.fill(box, alarm)
		c.write(large, marks[i].Label, box.Min.X+6, box.Max.Y-7, atStart, paper)
	}
	return c.png()
}

// placeLabel finds a free box above or below a point, towards the middle of the plot.
func (c chart) placeLabel(at point, width int, taken []image.Rectangle) image.Rectangle {
	const height = 30
	step := height + 6
	if int(at.y) > (c.plot.Min.Y+c.plot.Max.Y)/2 {
		step = -step
	}
	left := min(max(int(at.x)-width/2, c.plot.Min.X), c.Rect.Max.X-width)
	box := image.Rect(left, int(at.y)-height/2+step, left+width, int(at.y)+height/2+step)
	for slices.ContainsFunc(taken, box.Overlaps) {
		box = box.Add(image.Pt(0, step))
	}
	return box
}

func (c chart) at(ply int, share float64) point {
	return point{
		float64(c.plot.Min.X) + float64(c.plot.Dx()*ply)/float64(c.plies),
		float64(c.plot.Max.Y) - float64(c.plot.Dy())*share,
	}
}

func (c chart) drawAxes(start chess.Position) {
	small := face(20)
	for _, percent := range []int{0, 50, 100} {
		y := int(c.at(0, float64(percent)/100).y)
		c.fill(image.Rect(c.plot.Min.X, y, c.plot.Max.X, y+1), grid)
		c.write(small, strconv.Itoa(percent)+"%", c.plot.Min.X-6, y+6, atEnd, lettering)
	}
	every := roundStep(c.plies/2, 10)
	// A move's number stands at the position after White's half of it.
	for ply := 1 + int(start.Turn()); ply <= c.plies; ply += 2 {
		if number := start.MoveNumber() + ply/2; number%every == 0 {
			x := int(c.at(ply, 0).x)
			c.fill(image.Rect(x, c.plot.Min.Y, x+1, c.plot.Max.Y), grid)
			c.write(small, strconv.Itoa(number), x, c.plot.Max.Y+26, atMiddle, lettering)
		}
	}
}

// roundStep returns the least of 1, 2, 5, 10, 20 and so on that divides a span into at most so many parts.
func roundStep(span, parts int) int {
	for power := 1; ; power *= 10 {
		for _, step := range []int{power, 2 * power, 5 * power} {
			if span/step <= parts {
				return step
			}
		}
	}
}
