package phrase

import (
	"net/url"
	"strings"
)

var (
	placement = lazyPattern(`(?:[pnbrqkPNBRQK1-8]+/){7}[pnbrqkPNBRQK1-8]+`)
	// In a link it comes after other parts of the path, and before an underscore, a space or a plus.
	linkedFEN = lazyPattern(`[/=]((?:[pnbrqkPNBRQK1-8]+/){7}[pnbrqkPNBRQK1-8]+[ _+][^?#&>]*)`)
	fenOpener = lazyPattern("^(?:```(?:[a-z]+ )?|(?i:\\[fen)|[|`\"'“‘*( ])*")
	epdOpcode = lazyPattern(`^(?:[a-z]{2}\b|c\d\b|[a-z]\w* .*;)`)
)

// IsLink reports whether a word is a web address.
func IsLink(word string) bool {
	word = strings.ToLower(strings.TrimLeft(word, "<|"))
	return strings.HasPrefix(word, "http") || strings.Contains(word, "lichess.org/") || strings.Contains(word, "chess.com/")
}

// BeginsPosition reports whether a text begins with a pasted FEN.
func BeginsPosition(text string) bool {
	at := placement().FindStringIndex(text)
	return at != nil && at[0] == len(fenOpener().FindString(text))
}

// FEN takes a position out of what it was pasted in, or returns "". It repairs
// nothing that could change the position, so that the parser can name a fault.
func FEN(pasted string) string {
	if IsLink(pasted) {
		link, err := url.PathUnescape(pasted)
		found := linkedFEN().FindStringSubmatch(link)
		if err != nil || found == nil {
			return ""
		}
		pasted = strings.ReplaceAll(found[1], "+", " ")
	}
	pasted = strings.TrimRight(fenOpener().ReplaceAllString(pasted, ""), "|`\"'”’*)] ")
	fields := strings.Fields(strings.ReplaceAll(pasted, "_", " "))
	const needed = 4
	if len(fields) > needed && epdOpcode().MatchString(strings.Join(fields[needed:], " ")) {
		fields = fields[:needed]
	}
	for i, usual := range []string{"0", "1"} {
		if needed+i < len(fields) && fields[needed+i] == "-" {
			fields[needed+i] = usual
		}
	}
	return strings.TrimSuffix(strings.Join(fields, " "), ";")
}
