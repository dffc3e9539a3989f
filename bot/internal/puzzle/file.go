package puzzle

import (
	"bufio"
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"chessbot/bot/internal/lang/lines"
	"chessbot/chess"
)

// A File is Lichess's CSV, of which the header has been read. The CSV reader is given one line at a
// time, so a stray quote spoils one row and not all that follow.
type File struct {
	lines   *bufio.Scanner
	line    *bufio.Reader
	rows    *csv.Reader
	columns map[string]int
	close   func()
}

// Open opens a file, plain or .zst.
func Open(path string) (*File, error) {
	source, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	in, release := io.Reader(source), func() {}
	if strings.EqualFold(filepath.Ext(path), ".zst") {
		unpacked, _ := zstd.NewReader(source, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(true)) // The options are valid.
		in, release = unpacked, unpacked.Close
	}
	f, err := newFile(in)
	f.close = func() { release(); _ = source.Close() }
	if err != nil {
		f.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}

// Close is for a file that is not going to be read.
func (f *File) Close() { f.close() }

func newFile(in io.Reader) (*File, error) {
	f := &File{
		lines: lines.NewScanner(transform.NewReader(in, unicode.BOMOverride(transform.Nop)), longestRow),
		line:  bufio.NewReader(nil), columns: map[string]int{}, close: func() {},
	}
	header := ""
	for isBlank(header) && f.lines.Scan() {
		header = strings.TrimLeft(f.lines.Text(), " ")
	}
	f.rows = csv.NewReader(f.line)
	f.rows.FieldsPerRecord, f.rows.ReuseRecord = -1, true
	f.rows.Comma = slices.MaxFunc([]rune(",;\t"),
		func(a, b rune) int { return strings.Count(header, string(a)) - strings.Count(header, string(b)) })
	for i, name := range f.split(header) {
		f.columns[strings.ToLower(strings.TrimSpace(name))] = i
	}
	for _, name := range []string{"FEN", "Moves", "Rating"} {
		if _, found := f.columns[strings.ToLower(name)]; !found {
			return f, cmp.Or(f.lines.Err(), fmt.Errorf("its first line does not name the column %s, as Lichess's puzzle file does", name))
		}
	}
	return f, nil
}

func isBlank(line string) bool { return strings.Trim(line, ",;\t\" ") == "" }

// split returns no fields for a line that is not CSV.
func (f *File) split(line string) []string {
	f.line.Reset(strings.NewReader(line))
	fields, err := f.rows.Read()
	if err != nil {
		return nil
	}
	return fields
}

// Read reads and closes the file, and keeps its most popular puzzles. It also returns how many rows
// were bad. Moves are replayed only in those that it would keep, which saves most of the time.
func (f *File) Read(ctx context.Context, rules chess.Rules) (s *Set, bad int, err error) {
	defer f.Close()
	var kept ratingBuckets
	for read := 1; f.lines.Scan() && ctx.Err() == nil; read++ {
		line := f.lines.Text()
		if !f.offer(line, rules, &kept) && !isBlank(line) {
			bad++
		}
		if read%10_000 == 0 {
			runtime.GC() // Left alone, the garbage grows as large as all that is kept.
		}
	}
	return newSet(rules, kept.all()), bad, cmp.Or(ctx.Err(), f.lines.Err())
}

// offer reports false for a bad row.
func (f *File) offer(line string, rules chess.Rules, kept *ratingBuckets) (ok bool) {
	fields := f.split(line)
	field := func(name string) string {
		if at, found := f.columns[name]; found && at < len(fields) {
			return strings.ReplaceAll(strings.TrimSpace(fields[at]), "\t", " ")
		}
		return ""
	}
	r := row{rating: wholeNumber(field("rating")), popularity: wholeNumber(field("popularity"))}
	if r.rating <= 0 || len(line) > longestRow {
		return false
	}
	if !kept.want(r) {
		return true
	}

	p := Puzzle{Rules: rules, FEN: field("fen"), Moves: field("moves")}
	if _, _, err := p.Replay(); err != nil {
		return false
	}
	r.text = p.FEN + "\t" + p.Moves + "\t" + field("themes") + "\t" + field("gameurl")
	kept.add(r)
	return true
}

// longestRow is four times Lichess's, and keeps a reply within a message.
const longestRow = 1200

// savedNumber matches a whole number as a spreadsheet may save it: "1,533", "1.533", "1 533", "1533.0".
var savedNumber = regexp.MustCompile(`^(-?\d{1,2})[,.'’ \x{a0}\x{202f}]?(\d{3})?(?:[.,]0+)?$|^(\d{3})[.,]0+$`)

// wholeNumber returns zero for text that is none.
func wholeNumber(text string) int32 {
	n, err := strconv.ParseInt(text, 10, 16)
	if err == nil {
		return int32(n)
	}
	if parts := savedNumber.FindStringSubmatch(text); parts != nil {
		n, _ = strconv.ParseInt(parts[1]+parts[2]+parts[3], 10, 32) // It has five digits at most.
		return int32(n)
	}
	return 0
}
