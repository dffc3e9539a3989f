// Package lines reads text from other programs line by line, without being stopped by an overlong one.
package lines

import (
	"bufio"
	"bytes"
	"io"
)

// NewScanner returns a scanner whose lines end at CR or LF. Of a line that is over the limit it gives
// only the first longest+1 bytes, so that the caller can tell, and it goes on with the next.
func NewScanner(in io.Reader, longest int) *bufio.Scanner {
	scanner, skipping := bufio.NewScanner(in), false
	scanner.Buffer(nil, max(longest+1, bufio.MaxScanTokenSize))
	scanner.Split(func(data []byte, atEOF bool) (advance int, line []byte, err error) {
		end := bytes.IndexAny(data, "\r\n")
		switch {
		case end >= 0:
			advance, line = end+1, data[:end]
		case len(data) > longest || atEOF && len(data) > 0:
			advance, line = len(data), data
		default:
			return 0, nil, nil
		}
		if skipping {
			line = line[:0] // The rest of an overlong line counts as an empty one.
		}
		skipping = end < 0
		return advance, line[:min(len(line), longest+1)], nil
	})
	return scanner
}
