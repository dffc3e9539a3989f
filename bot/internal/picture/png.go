package picture

import (
	"bytes"
	"cmp"
	"image"
	"image/png"
	"sync"
)

const squareSize = 80

var boardTiles = sync.OnceValue(func() *tileSet { return newTileSet(squareSize) })

// PNG draws the board at 640 pixels square.
func (v View) PNG() []byte {
	if len(v.Shapes) == 0 {
		return encodePNG(boardTiles().board(v))
	}
	c := v.canvas(0)
	for _, shape := range v.Shapes[:min(len(v.Shapes), mostShapes)] {
		paint := cmp.Or(shapeColors[shape.Colour], shapeColors['G'])
		if shape.From == shape.To {
			c.ring(v.centre(shape.From), paint)
		} else {
			c.arrow(v.centre(shape.From), v.centre(shape.To), 7, paint)
		}
	}
	return encodePNG(c.RGBA)
}

// encoder keeps its buffers, since making a compressor would take longer than using it.
var encoder = png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: new(bufferPool)}

func encodePNG(img image.Image) []byte {
	var file bytes.Buffer
	return must(&file, encoder.Encode(&file, img)).Bytes()
}

type bufferPool struct{ pool sync.Pool }

func (p *bufferPool) Put(b *png.EncoderBuffer) { p.pool.Put(b) }

func (p *bufferPool) Get() *png.EncoderBuffer {
	b, _ := p.pool.Get().(*png.EncoderBuffer)
	return b
}
