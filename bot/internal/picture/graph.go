package picture

import (
	"cmp"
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
	c := chart{newCanvas(640, 440), image.Rect(70, 92, 620, 362), len(chances) - 1}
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
	c.write(large, fitted(large, caption.player(chess.White), 440), c.plot.Min.X, 426, atStart, paper)
	c.write(large, caption.Result, c.plot.Max.X, 32, atEnd, paper)
	marks = slices.SortedFunc(slices.Values(marks), func(a, b Mark) int { return cmp.Compare(a.Ply, b.Ply) })
	for i, box := range c.labelBoxes(large, marks) {
		at := c.at(marks[i].Ply, chances[marks[i].Ply])
		below := point{float64(box.Min.X+box.Max.X) / 2, float64(box.Max.Y)}
		c.stroke(alarm, 0.75, []point{below, {at.x, float64(c.plot.Min.Y)}, at})
		c.fill(box, alarm)
		c.write(large, marks[i].Label, box.Min.X+labelPadding, box.Max.Y-7, atStart, paper)
	}
	for _, mark := range marks {
		c.dot(c.at(mark.Ply, chances[mark.Ply]), 9, paper)
		c.dot(c.at(mark.Ply, chances[mark.Ply]), 7, alarm)
	}
	return c.png()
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

const labelPadding = 6

// labelBoxes lays labels out in a row above the plot, where they hide nothing, each as near to its ply as it can be.
func (c chart) labelBoxes(f font.Face, marks []Mark) (boxes []image.Rectangle) {
	const gap, top, bottom = 6, 44, 74
	free := gap
	for _, mark := range marks {
		width := font.MeasureString(f, mark.Label).Ceil() + 2*labelPadding
		left := max(int(c.at(mark.Ply, 0).x)-width/2, free)
		boxes, free = append(boxes, image.Rect(left, top, left+width, bottom)), left+width+gap
	}
	free = c.Rect.Max.X - gap
	for i, box := range slices.Backward(boxes) {
		boxes[i] = box.Sub(image.Pt(max(box.Max.X-free, 0), 0))
		free = boxes[i].Min.X - gap
	}
	return boxes
}
