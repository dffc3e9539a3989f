package picture

import (
	"encoding/binary"
	"hash/crc32"
	"image"
	"sync"

	"chessbot/chess"
)

// A board is made of few different squares. So each row of each is compressed once, and a PNG is
// those rows joined, which takes a small part of the time that image/png would.

const (
	squareSize = 80
	boardSize  = 8 * squareSize
	stride     = 1 + boardSize // a row of a PNG begins with the number of its filter
)

var boardTiles = sync.OnceValue(func() *tileSet { return newTileSet(squareSize) })

// squareRows returns the pixels of one square of a board, and their tokens.
func (v View) squareRows(row, column int) (pixels [squareSize][]uint8, coded [squareSize][]token) {
	img := image.NewPaletted(boardTiles().area(row, column), palette)
	boardTiles().drawSquare(img, v, row, column)
	var above []uint8
	for y := range pixels {
		pixels[y] = img.Pix[y*squareSize:][:squareSize]
		coded[y], above = tokens(pixels[y], above, stride), pixels[y]
	}
	return pixels, coded
}

// boardCode is fitted to the usual start.
var boardCode = sync.OnceValue(func() *huffman {
	const noFilter = 0
	counts := [symbols]int{noFilter: boardSize}
	for i := range 64 {
		_, coded := View{Position: chess.Standard.Start(0)}.squareRows(i/8, i%8)
		for _, row := range coded {
			for _, t := range row {
				counts[t.symbol]++
			}
		}
	}
	return newHuffman(counts)
})

// A packedSquare has what each of its rows adds to a PNG.
type packedSquare struct {
	bits []bitString
	rows [squareSize]struct {
		from, to      uint16 // in bits
		sum, weighted uint32 // of its pixels, for Adler's checksum
	}
}

// packedSquares holds a *packedSquare for each labelledLook that has been drawn: some hundreds at most.
var packedSquares sync.Map

type labelledLook struct {
	look
	file, rank byte
}

func (v View) packed(row, column int) *packedSquare {
	key := labelledLook{look: v.look(row, column)}
	key.file, key.rank = v.labels(row, column)
	known, _ := packedSquares.Load(key)
	if square, ok := known.(*packedSquare); ok {
		return square
	}
	square := new(packedSquare)
	pixels, coded := v.squareRows(row, column)
	for y := range square.rows {
		r := &square.rows[y]
		r.from = uint16(len(square.bits))
		square.bits = boardCode().encode(square.bits, coded[y])
		r.to = uint16(len(square.bits))
		for _, pixel := range pixels[y] {
			r.sum += uint32(pixel)
			r.weighted += r.sum
		}
	}
	packedSquares.Store(key, square)
	return square
}

// PNG draws the board at 640 pixels square.
func (v View) PNG() []byte {
	const zlibHeader, adlerModulus, usualSize = "\x78\x01", 65521, 32 << 10
	code, file := boardCode(), append(make([]byte, 0, usualSize), pngHead()...)
	start := len(file)
	w := bitWriter{bytes: append(beginChunk(file, "IDAT"), zlibHeader...)}
	w.write(codeHeader()...)
	low, high := uint64(1), uint64(0)
	for row := range 8 {
		var squares [8]*packedSquare
		for column := range squares {
			squares[column] = v.packed(row, column)
		}
		for y := range squareSize {
			w.write(code[0]) // no filter
			high += low
			for _, square := range squares {
				r := &square.rows[y]
				w.write(square.bits[r.from:r.to]...)
				low, high = low+uint64(r.sum), high+squareSize*low+uint64(r.weighted)
			}
		}
	}
	w.write(code[endOfBlock])
	file = binary.BigEndian.AppendUint32(w.finish(), uint32(high%adlerModulus<<16|low%adlerModulus))
	return appendChunk(endChunk(file, start), "IEND", nil)
}

var codeHeader = sync.OnceValue(func() []bitString { return boardCode().header() })

// pngHead is all that comes before the pixels.
var pngHead = sync.OnceValue(func() []byte {
	const depth, paletted = 8, 3
	size := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, boardSize), boardSize)
	var colors []byte
	for _, c := range palette {
		r, g, b, _ := c.RGBA()
		colors = append(colors, byte(r>>8), byte(g>>8), byte(b>>8))
	}
	return appendChunk(appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", append(size, depth, paletted, 0, 0, 0)), "PLTE", colors)
})

func appendChunk(file []byte, kind string, data []byte) []byte {
	return endChunk(append(beginChunk(file, kind), data...), len(file))
}

func beginChunk(file []byte, kind string) []byte { return append(append(file, 0, 0, 0, 0), kind...) }

// endChunk gives the chunk that begins at start its length and its checksum.
func endChunk(file []byte, start int) []byte {
	binary.BigEndian.PutUint32(file[start:], uint32(len(file)-start-8))
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start+4:]))
}
