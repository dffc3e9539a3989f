package command

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"chessbot/bot/internal/text"
	"chessbot/bot/internal/view"
	"chessbot/chess"
	"chessbot/storage"
)

// readOptions reads the typed options of start, in any order.
func readOptions(words []string, mentioned map[storage.UserID]User) (all []option, err error) {
	for len(words) > 0 {
		var next option
		next, words, err = nextOption(words, mentioned)
		if err != nil {
			return all, err
		}
		all = append(all, next)
	}
	return all, nil
}

func nextOption(words []string, mentioned map[storage.UserID]User) (next option, rest []string, err error) {
	word, rest := strings.ToLower(words[0]), words[1:]
	member, isMention := parseMention(word)
	var rules chess.Rules
	switch plain, isPlain := plainOptions[word]; {
	case isPlain:
		return plain, rest, nil
	case rules.UnmarshalText([]byte(word)) == nil:
		return rulesOption(rules), rest, nil
	case word == "fen":
		next, err = fenOption(strings.Join(rest, " "))
		return next, nil, err
	case word == "bot" || isMention && mentioned[member].Self:
		return computerOption(rest)
	case isMention:
		return memberOption(member, mentioned[member]), rest, nil
	case strings.HasPrefix(word, "@") && word != "@everyone" && word != "@here":
		return option{}, nil, view.Refuse("start.unknown_member", "Word", text.Quote(words[0]))
	case '0' <= word[0] && word[0] <= '9' && !strings.Contains(word, "/"):
		return clockOption(word, rest)
	}
	return option{}, nil, lookup("start").unknownArgument(words[0])
}

func computerOption(rest []string) (option, []string, error) {
	if len(rest) > 0 && rest[0] != chess.Chess960.String() {
		if n, err := strconv.Atoi(rest[0]); err == nil {
			next, err := levelOption(n)
			return next, rest[1:], err
		}
	}
	return anyComputer, rest, nil
}

var clockPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\d{1,7}(?:\.\d{1,3})?)(?:([hd])|([smh]?)\+(\d{1,7})s?)$`)
})

// wholeClock reads text that is a clock and nothing else.
func wholeClock(typed string) (option, error) {
	if typed == "noclock" {
		return plainOptions[typed], nil
	}
	next, _, err := clockOption(strings.Join(strings.Fields(typed), ""), nil)
	return next, err
}

func clockOption(word string, rest []string) (option, []string, error) {
	if len(rest) >= 2 && rest[0] == "+" { // "10 + 5"
		word, rest = word+"+"+rest[1], rest[2:]
	}
	const shortest, longest = 10 * time.Second, 14 * 24 * time.Hour
	bad := view.Refuse("start.bad_clock", "Word", text.Quote(word))
	parts := clockPattern().FindStringSubmatch(word)
	if parts == nil {
		return option{}, nil, bad
	}
	number, _ := strconv.ParseFloat(parts[1], 64)
	seconds := number * map[string]float64{"s": 1, "m": 60, "": 60, "h": 3600, "d": 86400}[parts[2]+parts[3]]
	increment, _ := strconv.Atoi(parts[4])
	if seconds < shortest.Seconds() || max(seconds, float64(increment)) > longest.Seconds() {
		return option{}, nil, bad
	}
	clock := storage.Clock{Time: time.Duration(seconds+0.5) * time.Second, Increment: time.Duration(increment) * time.Second, PerMove: parts[2] != ""}
	return option{clockSlot, word, func(o *options) { o.Clock = clock }}, rest, nil
}
