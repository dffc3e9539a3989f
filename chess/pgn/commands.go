package pgn

import (
	"regexp"
	"strings"

	"chessbot/chess"
)

// A Shape is an arrow between two squares, or a ring on one if they are the same.
type Shape struct {
	From, To chess.Square
	// Colour is 'G', 'R', 'Y' or 'B'.
	Colour byte
}

var embeddedCommand = regexp.MustCompile(`\[%(\w+)\s*([^\]]*)\]`)

// Prose returns what a node's comments say to people, without their [%…] commands.
func (n Node) Prose() string {
	return joinComments(embeddedCommand.ReplaceAllString(n.Preface+" "+n.Comment, " "))
}

// Shapes returns what a node's [%cal] and [%csl] commands draw.
func (n Node) Shapes() (shapes []Shape) {
	for _, command := range embeddedCommand.FindAllStringSubmatch(n.Comment, -1) {
		if command[1] != "cal" && command[1] != "csl" {
			continue
		}
		for entry := range strings.SplitSeq(strings.ReplaceAll(command[2], " ", ""), ",") {
			if shape, ok := ParseShape(entry[min(len(entry), 1):]); ok {
				shape.Colour = entry[0]
				shapes = append(shapes, shape)
			}
		}
	}
	return shapes
}

// ParseShape reads "e2e4" as a green arrow, and "d5" as a green ring.
func ParseShape(squares string) (shape Shape, ok bool) {
	if len(squares) != 2 && len(squares) != 4 {
		return shape, false
	}
	from, fromOK := chess.ParseSquare(squares[:2])
	to, toOK := chess.ParseSquare(squares[len(squares)-2:])
	return Shape{from, to, 'G'}, fromOK && toOK
}
