package text

import (
	"strings"
	"unicode/utf8"
)

// particles are written both ways in the catalogue where they follow an
// argument: the first form follows a consonant, the second a vowel.
var particles = [...][2]string{{"이", "가"}, {"은", "는"}, {"을", "를"}, {"과", "와"}}

// chooseParticles turns "나이트이(가)" into "나이트가", and "룩이(가)" into "룩이".
func chooseParticles(s string) string {
	for _, forms := range particles {
		pieces := strings.Split(s, forms[0]+"("+forms[1]+")")
		for i, before := range pieces[:len(pieces)-1] {
			if endsInVowel(before) {
				pieces[i] += forms[1]
			} else {
				pieces[i] += forms[0]
			}
		}
		s = strings.Join(pieces, "")
	}
	return s
}

// endsInVowel also knows how the digits are read, for squares such as e2.
func endsInVowel(s string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(s, "`"))
	const finalConsonants = 28 // Unicode orders syllables by them, with "none" first
	return '가' <= last && last <= '힣' && (last-'가')%finalConsonants == 0 || strings.ContainsRune("2459", last)
}
