package picture

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"chessbot/chess"
)

func TestNoCoordinateTouchesAPiece(t *testing.T) {
	for _, size := range []int{60, squareSize} {
		for role := chess.Pawn; role <= chess.King; role++ {
			for _, label := range []byte("abcdefgh12345678") {
				for side := range chess.Color(2) {
					if at, touches := touching(labelMask(label, size), spriteOf(side, role, size).body); touches {
						t.Errorf("at %d pixels, %c touches the %v %v at %v", size, label, side, role, at)
					}
				}
			}
		}
	}
}

var sprites = map[[3]int]sprite{}

func spriteOf(side chess.Color, role chess.Role, size int) sprite {
	key := [3]int{int(side), int(role), size}
	if _, known := sprites[key]; !known {
		sprites[key] = newSprite(side, role, size)
	}
	return sprites[key]
}

func touching(label, piece *image.Alpha) (image.Point, bool) {
	const faintest = 0x100 / shades
	for y := label.Rect.Min.Y; y < label.Rect.Max.Y; y++ {
		for x := label.Rect.Min.X; x < label.Rect.Max.X; x++ {
			near := max(piece.AlphaAt(x-1, y).A, piece.AlphaAt(x+1, y).A, piece.AlphaAt(x, y-1).A, piece.AlphaAt(x, y+1).A)
			if label.AlphaAt(x, y).A >= faintest && near > 0 {
				return image.Pt(x, y), true
			}
		}
	}
	return image.Point{}, false
}

func TestTheContrastThemeWorksInGrey(t *testing.T) {
	var greys []int
	for _, c := range themes["contrast"].grounds {
		grey, _ := color.GrayModel.Convert(c).(color.Gray)
		greys = append(greys, int(grey.Y))
	}
	slices.Sort(greys)
	for i := range greys[1:] {
		if greys[i+1]-greys[i] < 35 {
			t.Errorf("its grounds have the greys %v", greys)
		}
	}
}
