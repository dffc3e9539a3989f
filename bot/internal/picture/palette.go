package picture

import "image/color"

// A ground is the colour of a square.
type ground uint8

const (
	light ground = iota
	dark
	markedLight // by the last move
	markedDark
	grounds
)

var (
	groundColors = [grounds]color.RGBA{
		light:       {240, 217, 181, 255},
		dark:        {181, 136, 99, 255},
		markedLight: {205, 210, 106, 255},
		markedDark:  {170, 162, 58, 255},
	}
	// Coordinates are dark on light squares and light on dark ones.
	labelColors = [2]color.RGBA{{104, 66, 36, 255}, {255, 250, 240, 255}}

	ink   = color.RGBA{24, 22, 20, 255}
	paper = color.RGBA{255, 255, 255, 255}
	alarm = color.RGBA{226, 32, 28, 255}
)

// shades is how many steps a soft edge has. Few keep the files small.
const shades = 8

// Each ground has three ramps in the palette: towards ink, its label and alarm.
const (
	towardsInk = iota
	towardsLabel
	towardsAlarm
	rampsPerGround
)

func rampIndex(g ground, ramp, shade int) uint8 {
	return uint8((int(g)*rampsPerGround+ramp)*shades + shade)
}

// greyIndex is the shade of the ramp from ink to paper.
func greyIndex(shade int) uint8 { return rampIndex(grounds, 0, shade) }

// palette holds every colour of a board. Drawing with it saves blending and
// quantising each picture, which would take ten times as long as the rest.
var palette = func() (p color.Palette) {
	ramp := func(from, to color.RGBA) {
		for shade := range shades {
			p = append(p, mix(from, to, float64(shade)/(shades-1)))
		}
	}
	for g, c := range groundColors {
		ramp(c, ink)
		ramp(c, labelColors[g%2])
		ramp(c, alarm)
	}
	ramp(ink, paper)
	ramp(alarm, ink)
	return p
}()

func mix(from, to color.RGBA, share float64) color.RGBA {
	channel := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a)) + 0.5) }
	return color.RGBA{channel(from.R, to.R), channel(from.G, to.G), channel(from.B, to.B), 255}
}
