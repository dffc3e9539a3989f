package match

import (
	"slices"

	"chessbot/bot/internal/lang/phrase"
	"chessbot/bot/internal/lang/text"
	"chessbot/chess"
	"chessbot/storage"
)

// The limits on conditional moves.
const (
	MaxLines     = 8
	MaxLinePlies = 20
)

// A Line is moves of the side to move, each followed by the waiting player's answer.
type Line []chess.Move

// CheckWaiting returns why a member can have no lines now, or nil.
func (m Match) CheckWaiting(member storage.UserID) error {
	switch side, seated := m.SideOf(member); {
	case !seated:
		return text.Refuse(NotAPlayer)
	case m.Fast():
		return text.Refuse(TooFast)
	case side == m.Turn() || m.Alone():
		return text.Refuse(NotWaiting)
	}
	return nil
}

// AddLine checks a member's line, and keeps it in place of any that answers one of its moves otherwise.
// A line that is not public is never listed where others can read it.
func (m Match) AddLine(p Player, typed []string, public bool) error {
	if err := m.CheckWaiting(p.ID); err != nil {
		return err
	}
	line, err := m.readLine(p.Letters, typed)
	if err != nil {
		return err
	}
	m.Memo.Lines = withLine(m.Memo.Lines, line)
	m.Memo.PublicLines = slices.DeleteFunc(m.Memo.PublicLines, func(old Line) bool { return shared(old, line)%2 == 1 })
	if public {
		m.Memo.PublicLines = withLine(m.Memo.PublicLines, line)
	}
	if len(m.Memo.Lines) > MaxLines {
		return text.Refuse(TooManyLines, "Lines", MaxLines)
	}
	return nil
}

func (m Match) readLine(letters phrase.Letters, typed []string) (line Line, err error) {
	if len(typed) > MaxLinePlies {
		return nil, text.Refuse(LineTooLong, "Plies", MaxLinePlies)
	}
	trial := chess.NewGame(m.Play.Position())
	for _, word := range typed {
		move, err := letters.MoveIn(trial, word)
		if err != nil {
			return nil, BadLine{word, len(line) + 1, m.discreet(err)}
		}
		if trial.Play(move) != nil {
			return nil, text.Refuse(LinePastTheEnd)
		}
		line = append(line, move)
	}
	if len(line) == 0 || len(line)%2 == 1 {
		return nil, text.Refuse(LineUnanswered)
	}
	return line, nil
}

// A BadLine has a move that cannot be played.
type BadLine struct {
	Word string
	// Number counts the line's words from 1.
	Number int
	Cause  error
}

func (e BadLine) Error() string { return e.Cause.Error() }

func shared(a, b Line) (plies int) {
	for plies < min(len(a), len(b)) && a[plies] == b[plies] {
		plies++
	}
	return plies
}

// follow keeps the rest of the lines that foresaw a move, and returns their answer, or zero.
func (m Match) follow(played chess.Move) (answer chess.Move) {
	m.Memo.Lines, answer = linesAfter(m.Memo.Lines, played)
	m.Memo.PublicLines, _ = linesAfter(m.Memo.PublicLines, played)
	return answer
}

// withLine adds a line, unless a longer one has it, and drops those that it contains or contradicts.
func withLine(lines []Line, line Line) []Line {
	if slices.ContainsFunc(lines, func(old Line) bool { return shared(old, line) == len(line) }) {
		return lines
	}
	return append(slices.DeleteFunc(lines, func(old Line) bool {
		return shared(old, line) == len(old) || shared(old, line)%2 == 1
	}), line)
}

// ClearLines drops the waiting player's lines.
func (m Match) ClearLines() { m.Memo.Lines, m.Memo.PublicLines = nil, nil }

func linesAfter(lines []Line, played chess.Move) (rest []Line, answer chess.Move) {
	for _, line := range lines {
		if line[0] != played {
			continue
		}
		answer = line[1]
		if len(line) > 2 {
			rest = append(rest, line[2:])
		}
	}
	return rest, answer
}
