package command

import (
	"slices"
	"strings"

	"chessbot/bot/internal/core/club"
	"chessbot/bot/internal/core/view"
	"chessbot/bot/internal/lang/text"
)

// A condition keeps an alias from answering what is meant for another bot.
type condition int

const (
	always condition = iota
	fromPlayer
	fromSolver
	inACrowd // a crowd plays in the channel
	toTheBot // by its mention, after "chess", or at the console
	toAMember
	inKorean
)

// An alias is another word for a command, perhaps with arguments.
type alias struct {
	means string
	when  condition
}

var aliases = map[string]alias{
	"m":         {"move", always},
	"challenge": {"start", toAMember}, "play": {"start", toTheBot}, "new": {"start", toTheBot},
	"s": {"solve", fromSolver}, "tournament": {"event", always},
	"vote":     {"move", inACrowd},
	"takeback": {"undo", fromPlayer}, "flip": {"board flip", fromPlayer},

	"시작": {"start", inKorean}, "이동": {"move", inKorean}, "상태": {"status", inKorean}, "종료": {"end", inKorean},
	"도움말": {"help", inKorean}, "수락": {"accept", inKorean}, "거절": {"decline", inKorean}, "기권": {"resign", inKorean},
	"무승부": {"draw", inKorean}, "무르기": {"undo", inKorean},
}

// quitWords never act, since they may be for a music bot.
var (
	quitWords = []string{"quit", "stop", "cancel", "ff", "surrender"}
	quitting  = &spec{label: "unknown", reads: true, ownWords: true, run: func(*call) (*view.Reply, error) {
		return nil, text.Refuse("input.quitting")
	}}
)

// readCommand reads words that begin with a command's name or alias.
func readCommand(req Request, words []string) (r reading, named bool) {
	first, rest := strings.ToLower(words[0]), words[1:]
	if cmd := lookup(first); cmd != nil {
		cmd, rest = cmd.choose(rest)
		return reading{cmd, rest, cmd.when}, true
	}
	if slices.Contains(quitWords, first) {
		return reading{quitting, nil, fromPlayer}, true
	}
	a, known := aliases[first]
	if !known || !a.when.holds(req) {
		return r, false
	}
	meant := strings.Fields(a.means)
	cmd, rest := lookup(meant[0]).choose(append(meant[1:], rest...))
	return reading{cmd, rest, a.when}, true
}

// holdsIn is for the conditions that depend on the records.
func (when condition) holdsIn(c *call) bool {
	switch when {
	case fromPlayer:
		return playsHere(c)
	case inACrowd:
		_, isVoter := asVoter(c)
		return isVoter
	case fromSolver:
		_, open := c.tx.Attempt(c.Member.ID, club.OwnSlot)
		return open
	default:
		return true
	}
}

// holds is for those that depend on the request alone.
func (when condition) holds(req Request) bool {
	switch when {
	case toTheBot:
		return req.Via != Prefix || req.saysChess
	case toAMember:
		return req.Via != Prefix || mentionPattern.MatchString(req.Text)
	case inKorean:
		return req.language == text.Korean
	default:
		return true
	}
}
