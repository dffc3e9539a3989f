package picture

import (
	"image"
	"image/color"

	"golang.org/x/image/font"
)

// Table draws rows of text as a PNG. The first row is the heading, and the second column has names.
func Table(rows [][]string) []byte {
	const rowHeight, baseline, padding, widestName = 36, 26, 9, 220
	f, edges := face(22), []int{0}
	cell := func(row, column int) string { return fitted(f, drawable(rows[row][column]), widestName) }
	for column := range rows[0] {
		width := 0
		for row := range rows {
			width = max(width, font.MeasureString(f, cell(row, column)).Ceil())
		}
		edges = append(edges, edges[column]+width+2*padding)
	}

	c := newCanvas(edges[len(edges)-1], rowHeight*len(rows))
	c.fill(c.Rect, backdrop)
	for row := range rows {
		top := row * rowHeight
		if row%2 == 1 {
			c.fill(image.Rect(0, top, c.Rect.Dx(), top+rowHeight), ink)
		}
		for column := range rows[row] {
			x, at, paint := (edges[column]+edges[column+1])/2, atMiddle, color.Color(lettering)
			if column == 1 {
				x, at = edges[column]+padding, atStart
			}
			if row > 0 && (column == 1 || column == len(rows[row])-1) {
				paint = paper
			}
			c.write(f, cell(row, column), x, top+baseline, at, paint)
		}
	}
	for _, x := range []int{edges[2], edges[len(edges)-2]} {
		c.fill(image.Rect(x, 0, x+1, c.Rect.Dy()), grid)
	}
	return c.png()
}
