package phrase

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

// The keys of the two-set keyboard for Unicode's runs of jamo.
var jamoKeys = map[rune][]string{
	0x1100: strings.Fields("r R s e E f a q Q t T d w W c z x v g"),
	0x1161: strings.Fields("k o i O j p u P h hk ho hl y n nj np nl b m ml l"),
	0x11a8: strings.Fields("r R rt s sw sg e f fr fa fq ft fx fv fg a q qt t T d w c z x v g"),
	0x111a: {"fg"}, // ㅀ and ㅄ by themselves
	0x1121: {"qt"},
}

// Keys returns what was typed, had the Hangul keyboard been off: "둥" is "end".
func Keys(text string) string {
	var keys strings.Builder
	for _, r := range text {
		if r < 0x1100 {
			keys.WriteRune(r)
		} else {
			keys.WriteString(keysOf(r))
		}
	}
	return keys.String()
}

func keysOf(letter rune) (keys string) {
	for _, jamo := range norm.NFKD.String(string(letter)) {
		for first, run := range jamoKeys {
			if at := int(jamo - first); 0 <= at && at < len(run) {
				keys += run[at]
			}
		}
	}
	if keys == "" {
		return string(letter)
	}
	return keys
}
