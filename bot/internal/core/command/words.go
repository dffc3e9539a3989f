package command

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

var fillers = []string{"vs", "vs.", "against", "with", "game"}

// synonyms are people's words for the options of start.
var synonyms = map[string]string{
	"computer": "bot", "level": "bot", "easy": "bot 1", "medium": "bot 3", "hard": "bot 5",
	"chess": "standard", "normal": "standard", "chess960": "960",
	"bullet": "2+1", "blitz": "5+3", "rapid": "10+5", "classical": "30+20", "daily": "1d",
	"컴퓨터": "bot", "봇": "bot", "혼자": "solo", "백": "white", "흑": "black", "일반": "standard", "체스960": "960",
}

// readOptions reads the typed options of start, in any order.
func readOptions(words []string, mentioned map[storage.UserID]User) (all []option, err error) {
	for len(words) > 0 {
		if slices.Contains(fillers, strings.ToLower(words[0])) {
			words = words[1:]
			continue
		}
		next, rest, err := nextOption(words, mentioned)
		if err != nil {
			return all, err
		}
		if next.slot != fenSlot && !mentionPattern.MatchString(words[0]) {
			next.typed = strings.ToLower(strings.Join(words[:len(words)-len(rest)], " "))
		}
		all, words = append(all, next), rest
	}
	return all, nil
}

var joinedLevel = regexp.MustCompile(`^(?:bot|computer|level)(\d{1,3})$`)

func nextOption(words []string, mentioned map[storage.UserID]User) (next option, rest []string, err error) {
	word, rest := strings.ToLower(words[0]), words[1:]
	if meant, known := synonyms[word]; known {
		return nextOption(append(strings.Fields(meant), rest...), mentioned)
	}
	member, isMention := parseMention(word)
	var rules chess.Rules
	switch plain, isPlain := plainOptions[word]; {
	case isPlain:
		return plain, rest, nil
	case word == chess.Chess960.String():
		return withNumber(rest, rulesOption(chess.Chess960), backRankOption)
	case rules.UnmarshalText([]byte(word)) == nil:
		return rulesOption(rules), rest, nil
	case word == "votes":
		return windowOption(rest)
	case word == "fen" && len(rest) > 0 && phrase.IsLink(rest[0]):
		return nextOption(rest, mentioned)
	case word == "fen":
		next, err = fenOption(strings.Join(rest, " "))
		return next, nil, err
	case phrase.IsLink(word):
		next, err = fenOption(words[0])
		return next, rest, err
	case phrase.BeginsPosition(strings.Join(words, " ")):
		next, err = fenOption(strings.Join(words, " "))
		return next, nil, err
	case word == "bot" || isMention && mentioned[member].Self:
		return withNumber(rest, anyComputer, levelOption)
	case joinedLevel.MatchString(word):
		level, _ := strconv.Atoi(joinedLevel.FindStringSubmatch(word)[1])
		next, err = levelOption(level)
		return next, rest, err
	case isMention:
		return memberOption(member, mentioned[member]), rest, nil
	case strings.HasPrefix(word, "@") && word != "@everyone" && word != "@here":
		return option{}, nil, text.Refuse("start.unknown_member", "Word", text.Quote(words[0]))
	case '0' <= word[0] && word[0] <= '9':
		return clockOption(words)
	}
	return option{}, nil, lookup("start").unknownArgument(words[0])
}

// withNumber reads the number that an option may have, unless a clock needs it: "bot 3 5 0", but "bot 5 0".
func withNumber(rest []string, plain option, numbered func(int) (option, error)) (option, []string, error) {
	n, found := ownNumber(rest)
	if !found {
		return plain, rest, nil
	}
	next, err := numbered(n)
	return next, rest[1:], err
}

func ownNumber(words []string) (n int, found bool) {
	if len(words) == 0 || words[0] == chess.Chess960.String() {
		return 0, false
	}
	n, err := strconv.Atoi(words[0])
	_, asClock := phrase.Clock(words)
	_, clockAfter := phrase.Clock(words[1:])
	return n, err == nil && (asClock == 0 || clockAfter > 0)
}

// wholeClock reads text that is a clock and nothing else.
func wholeClock(typed string) (option, error) {
	all, err := readOptions(strings.Fields(typed), nil)
	if err != nil || len(all) != 1 || all[0].slot != clockSlot {
		return option{}, text.Refuse("start.bad_clock", "Word", text.Quote(typed))
	}
	return all[0], nil
}

func clockOption(words []string) (option, []string, error) {
	const shortest, longest = 10 * time.Second, 14 * 24 * time.Hour
	clock, used := phrase.Clock(words)
	if clock.Time < shortest || max(clock.Time, clock.Increment) > longest {
		return option{}, nil, text.Refuse("start.bad_clock", "Word", text.Quote(strings.Join(words[:max(used, 1)], " ")))
	}
	return option{slot: clockSlot, meaning: fmt.Sprint(clock), apply: func(o *options) { o.Clock = clock }}, words[used:], nil
}
