package lines

import (
	"slices"
	"strings"
	"testing"
)

func TestAnOverlongLineIsCutAndTheNextIsRead(t *testing.T) {
	scanner := NewScanner(strings.NewReader("one\r\n"+strings.Repeat("x", 200_000)+"\rtwo\nthree"), 5)
	var got []string
	for scanner.Scan() {
		got = append(got, strings.Fields(scanner.Text())...)
	}
	if want := []string{"one", "xxxxxx", "two", "three"}; !slices.Equal(got, want) || scanner.Err() != nil {
		t.Errorf("got %q (%v), want %q", got, scanner.Err(), want)
	}
}
