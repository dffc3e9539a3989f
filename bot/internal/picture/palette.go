package picture

import (
	"image/color"
	"maps"
	"slices"
)

// A ground is the colour of a square.
type ground uint8

const (
	light ground = iota
	dark
	markedLight // The marked grounds are those of the last move.
	markedDark
	grounds
)

// A Theme names the colours of the squares. It is stored. The zero Theme is brown.
type Theme string

// themeColors are those of the four grounds, and of the coordinates on a light square and on a dark one.
type themeColors struct {
	grounds [grounds]color.RGBA
	labels  [2]color.RGBA
}

var themes = map[Theme]themeColors{
	"":      {[...]color.RGBA{rgb(0xf0d9b5), rgb(0xb58863), rgb(0xcdd26a), rgb(0xaaa23a)}, [...]color.RGBA{rgb(0x684224), rgb(0xfffaf0)}},
	"green": {[...]color.RGBA{rgb(0xeeeed2), rgb(0x769656), rgb(0xf5f069), rgb(0xbaca2b)}, [...]color.RGBA{rgb(0x3c5426), rgb(0xfffff0)}},
	"blue":  {[...]color.RGBA{rgb(0xdee3e6), rgb(0x7d9bb4), rgb(0xc3d887), rgb(0x92b166)}, [...]color.RGBA{rgb(0x2c4a64), rgb(0xffffff)}},
	// Its four grounds are about forty steps of grey apart, and its marks are a yellow and a blue, which nobody confuses.
	"contrast": {[...]color.RGBA{rgb(0xf8f8f8), rgb(0xa0a0a0), rgb(0xffd23c), rgb(0x2882dc)}, [...]color.RGBA{rgb(0), rgb(0)}},
}

// OtherThemes returns those besides brown, in order.
func OtherThemes() []Theme { return slices.Sorted(maps.Keys(themes))[1:] }

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

var (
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

// palettes hold every colour of a board. Drawing with one saves blending and quantising each picture, which would
// take ten times as long as the rest. An index means the same in all of them, so the themes share their tiles.
var palettes = func() map[Theme]color.Palette {
	all := map[Theme]color.Palette{}
	for theme, colors := range themes {
		ramp := func(from, to color.RGBA) {
			for shade := range shades {
				all[theme] = append(all[theme], mix(from, to, float64(shade)/(shades-1)))
			}
		}
		for g, c := range colors.grounds {
			ramp(c, ink)
			ramp(c, colors.labels[g%2])
			ramp(c, alarm)
		}
		ramp(ink, paper)
		ramp(alarm, ink)
	}
	return all
}()

// palette is the brown one, in which the tiles are rendered.
var palette = palettes[""]

// nearestOn returns the index of the nearest colour among a ground's own ramps and those that no theme changes.
func nearestOn(g ground, c color.RGBA) uint8 {
	first, shared := rampIndex(g, towardsInk, 0), greyIndex(0)
	candidates := slices.Concat(palette[first:first+shades], palette[first+towardsAlarm*shades:][:shades], palette[shared:])
	return uint8(palette.Index(candidates.Convert(c)))
}

func mix(from, to color.RGBA, share float64) color.RGBA {
	channel := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a)) + 0.5) }
	return color.RGBA{channel(from.R, to.R), channel(from.G, to.G), channel(from.B, to.B), 255}
}
