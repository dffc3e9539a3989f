package picture

import (
	"bytes"
	"image"
	"image/png"
	"runtime"
	"sync"
)

var boardTiles = sync.OnceValue(func() *tileSet { return newTileSet(80) })

// An easel has the buffers for one picture at a time, which are over a megabyte.
type easel struct {
	canvas *image.Paletted
	buffer *png.EncoderBuffer
	file   bytes.Buffer
}

// Get and Put make an easel a [png.EncoderBufferPool].
func (e *easel) Get() *png.EncoderBuffer       { return e.buffer }
func (e *easel) Put(buffer *png.EncoderBuffer) { e.buffer = buffer }

// easels bounds the memory that a burst of replies takes. More than one for each core would gain nothing.
var easels = func() chan *easel {
	all := make(chan *easel, runtime.GOMAXPROCS(0))
	for range cap(all) {
		all <- new(easel)
	}
	return all
}()

// PNG draws the board at 640 pixels square.
func (v View) PNG() []byte {
	tiles, e := boardTiles(), <-easels
	defer func() { easels <- e }()
	if e.canvas == nil {
		e.canvas = image.NewPaletted(tiles.bounds(), palette)
	}
	for i := range 64 {
		tiles.drawSquare(e.canvas, v, i/8, i%8)
	}
	e.file.Reset()
	encoder := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: e}
	return bytes.Clone(must(&e.file, encoder.Encode(&e.file, e.canvas)).Bytes())
}
