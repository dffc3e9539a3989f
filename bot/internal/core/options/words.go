package options

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"chessbot/bot/internal/core/command"
	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

var fillers = []string{"vs", "vs.", "against", "with", "game"}

// synonyms are people's words for the options of start.
var synonyms = map[string]string{
	"computer": "bot", "level": "bot", "easy": "bot 1", "medium": "bot 3", "hard": "bot 5",
	"chess": "standard", "normal": "standard",
	"bullet": "2+1", "blitz": "5+3", "rapid": "10+5", "classical": "30+20", "daily": "1d",
}

// Read reads the typed options of start, in any order.
func Read(words []string, mentioned map[storage.UserID]command.User) (all []Option, err error) {
	for len(words) > 0 {
		if slices.Contains(fillers, strings.ToLower(words[0])) {
			words = words[1:]
			continue
		}
		next, rest, err := Next(words, mentioned)
		if err != nil {
			return all, err
		}
		if next.Slot != FenSlot && !command.MentionPattern.MatchString(words[0]) {
			next.Typed = strings.ToLower(strings.Join(words[:len(words)-len(rest)], " "))
		}
		all, words = append(all, next), rest
	}
	return all, nil
}

var joinedLevel = regexp.MustCompile(`^(?:bot|computer|level)(\d{1,4})$`)

// Next reads one option from the first words, and returns those that are left.
func Next(words []string, mentioned map[storage.UserID]command.User) (next Option, rest []string, err error) {
	word, rest := text.InEnglish(strings.ToLower(words[0])), words[1:]
	if meant, known := synonyms[word]; known {
		return Next(append(strings.Fields(meant), rest...), mentioned)
	}
	member, isMention := command.ParseMention(word)
	var rules chess.Rules
	switch plain, isPlain := plainOptions[word]; {
	case isPlain:
		return plain, rest, nil
	case rules.UnmarshalText([]byte(word)) == nil && rules.Traits().Shuffled:
		return withNumber(rest, RulesOption(rules), backRankOption)
	case rules.UnmarshalText([]byte(word)) == nil:
		return RulesOption(rules), rest, nil
	case word == "odds":
		used := min(len(rest), 1)
		next, err = oddsOption(strings.Join(rest[:used], ""))
		return next, rest[used:], err
	case word == "votes":
		return windowOption(rest)
	case word == "fen" && len(rest) > 0 && phrase.IsLink(rest[0]):
		return Next(rest, mentioned)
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
		return withNumber(rest, AnyComputer, levelOption)
	case joinedLevel.MatchString(word):
		level, _ := strconv.Atoi(joinedLevel.FindStringSubmatch(word)[1])
		next, err = levelOption(level)
		return next, rest, err
	case isMention:
		return memberOption(member, mentioned[member]), rest, nil
	case strings.HasPrefix(word, "@") && word != "@everyone" && word != "@here":
		return Option{}, nil, text.Refuse("start.unknown_member", "Word", text.Quote(words[0]))
	case '0' <= word[0] && word[0] <= '9':
		return clockOption(words)
	}
	return Option{}, nil, (&command.Spec{Name: "start", Usage: "[options]"}).UnknownArgument(words[0])
}

// withNumber reads the number that an option may have, unless a clock needs it: "bot 3 5 0", but "bot 5 0".
func withNumber(rest []string, plain Option, numbered func(int) (Option, error)) (Option, []string, error) {
	n, found := phrase.OwnNumber(rest)
	if !found {
		return plain, rest, nil
	}
	next, err := numbered(n)
	return next, rest[1:], err
}

// wholeClock reads text that is a clock and nothing else.
func wholeClock(typed string) (Option, error) {
	all, err := Read(strings.Fields(typed), nil)
	if err != nil || len(all) != 1 || all[0].Slot != ClockSlot {
		return Option{}, text.Refuse("start.bad_clock", "Word", text.Quote(typed))
	}
	return all[0], nil
}

func clockOption(words []string) (Option, []string, error) {
	const shortest, longest = 10 * time.Second, 14 * 24 * time.Hour
	clock, used := phrase.Clock(words)
	if clock.Time < shortest || max(clock.Time, clock.Increment) > longest {
		return Option{}, nil, text.Refuse("start.bad_clock", "Word", text.Quote(strings.Join(words[:max(used, 1)], " ")))
	}
	return Option{Slot: ClockSlot, Meaning: fmt.Sprint(clock), Apply: func(o *Set) { o.Clock = clock }}, words[used:], nil
}

var crowdOption = Option{Slot: crowdSlot, Meaning: "crowd", Apply: func(o *Set) { o.Crowd = true }}

// windowOption reads the length that follows "votes".
func windowOption(words []string) (Option, []string, error) {
	length, used := phrase.Duration(words)
	if used == 0 || length < match.ShortestWindow || length > match.LongestWindow {
		return Option{}, nil, text.Refuse("crowd.bad_window",
			"Word", text.Quote("votes "+strings.Join(words[:min(max(used, 1), len(words))], " ")))
	}
	return Option{Slot: WindowSlot, Meaning: "votes " + length.String(), Apply: func(o *Set) { o.Window = length }}, words[used:], nil
}
