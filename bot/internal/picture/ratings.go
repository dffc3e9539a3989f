package picture

import (
	"image"
	"image/color"
	"maps"
	"math"
	"slices"
	"strconv"
	"time"

	"chessbot/chess"
)

// Rated is what one game did to a rating.
type Rated struct {
	Rules         chess.Rules
	Date          time.Time
	Before, After float64
}

// Ratings draws a member's as a PNG: a line for each rule set, and a step for each game, oldest first.
// The key gives the present ratings.
func Ratings(name string, games []Rated, present map[chess.Rules]string) []byte {
	c, small := chart{newTitled(name, 640, 372), image.Rect(70, 116, 620, 376), len(games)}, face(20)
	low, high := math.Inf(1), math.Inf(-1)
	for _, g := range games {
		low, high = min(low, g.Before-10, g.After-10), max(high, g.Before+10, g.After+10)
	}
	at := func(game int, rating float64) point { return c.at(game, (rating-low)/(high-low)) }
	step := roundStep(int(high-low), 5)
	for rating := (int(low)/step + 1) * step; rating < int(high); rating += step {
		y := int(at(0, float64(rating)).y)
		c.fill(image.Rect(c.plot.Min.X, y, c.plot.Max.X, y+1), grid)
		c.write(small, strconv.Itoa(rating), c.plot.Min.X-6, y+6, atEnd, lettering)
	}
	c.write(small, games[0].Date.Format(time.DateOnly), c.plot.Min.X, 406, atStart, lettering)
	c.write(small, games[len(games)-1].Date.Format(time.DateOnly), c.plot.Max.X, 406, atEnd, lettering)

	lines := map[chess.Rules][]point{}
	for i, g := range games {
		if lines[g.Rules] == nil {
			lines[g.Rules] = []point{at(i, g.Before)}
		}
		lines[g.Rules] = append(lines[g.Rules], at(i+1, g.After))
	}
	for i, rules := range slices.Sorted(maps.Keys(lines)) {
		line, paint := lines[rules], lineColors[int(rules)%len(lineColors)]
		c.stroke(paint, 2, line)
		c.dot(line[len(line)-1], 6, paint)
		c.write(small, "● "+rules.String()+" "+present[rules], cellPadding+210*(i%3), 70+30*(i/3), atStart, paint)
	}
	return c.png()
}

// lineColors are given to the rule sets in turn.
var lineColors = [...]color.RGBA{
	{255, 184, 77, 255}, {110, 190, 255, 255}, {150, 220, 130, 255}, {255, 130, 150, 255}, {200, 160, 255, 255}, {230, 230, 230, 255},
}
