package picture

import (
	"image"
	"image/color"

	"golang.org/x/image/font"
)

// A Table is rows of cells under a title and a heading. All rows are as long as the heading.
type Table struct {
	Title   string
	Heading []Cell
	Rows    [][]Cell
}

// A Cell has a text, and perhaps a small one before it.
type Cell struct {
	Text, Small string
	Style       Style
}

// A Style says what a cell holds.
type Style int

// These are the styles. The last three have a colour of their own.
const (
	Plain Style = iota
	Name
	Total
	Win
	Draw
	Loss
)

var resultColors = map[Style]color.RGBA{Win: {38, 120, 62, 255}, Draw: {96, 96, 104, 255}, Loss: {160, 48, 44, 255}}

const rowHeight, rowBaseline, titleHeight, cellPadding = 36, 26, 48, 8

// PNG draws the table.
func (t Table) PNG() []byte {
	const widestName, narrowest = 200, 420
	rows, large, small := append([][]Cell{t.Heading}, t.Rows...), face(22), face(15)
	textOf := func(cell Cell) string { return fitted(large, drawable(cell.Text), widestName) }
	edges := []int{0}
	for column := range t.Heading {
		width := 0
		for _, row := range rows {
			width = max(width, widthOf(large, textOf(row[column]))+smallWidth(small, row[column]))
		}
		edges = append(edges, edges[column]+width+2*cellPadding)
	}
	c := newTitled(t.Title, max(edges[len(edges)-1], narrowest), rowHeight*len(rows))
	for i, row := range rows {
		top := titleHeight + i*rowHeight
		if i%2 == 1 {
			c.fill(image.Rect(0, top, c.Rect.Dx(), top+rowHeight), ink)
		}
		for column, cell := range row {
			cell.Text = textOf(cell)
			c.drawCell(image.Rect(edges[column], top, edges[column+1], top+rowHeight), cell, large, small)
		}
	}
	return c.png()
}

func widthOf(f font.Face, s string) int { return font.MeasureString(f, s).Ceil() }

func smallWidth(small font.Face, cell Cell) int {
	if cell.Small == "" {
		return 0
	}
	return widthOf(small, cell.Small+" ")
}

// newTitled returns a canvas with a title, and so much room under that.
func newTitled(title string, width, height int) canvas {
	c, f := newCanvas(width, titleHeight+height), face(26)
	c.fill(c.Rect, backdrop)
	c.write(f, fitted(f, drawable(title), width-2*cellPadding), cellPadding, 33, atStart, paper)
	return c
}

func (c canvas) drawCell(box image.Rectangle, cell Cell, large, small font.Face) {
	if ground, coloured := resultColors[cell.Style]; coloured {
		c.fill(box.Inset(2), ground)
	}
	paint, y := color.Color(paper), box.Min.Y+rowBaseline
	if cell.Style == Plain {
		paint = lettering
	}
	switch {
	case cell.Style == Name:
		c.write(large, cell.Text, box.Min.X+cellPadding, y, atStart, paint)
	case cell.Small != "":
		c.write(small, cell.Small, box.Min.X+cellPadding-2, y, atStart, lettering)
		c.write(large, cell.Text, box.Max.X-cellPadding, y, atEnd, paint)
	default:
		c.write(large, cell.Text, (box.Min.X+box.Max.X)/2, y, atMiddle, paint)
	}
}
