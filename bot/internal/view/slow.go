package view

import (
	"strings"

	"chessbot/bot/internal/match"
	"chessbot/bot/internal/text"
)

// Conditions lists the waiting player's lines, to that player.
func (v Voice) Conditions(m match.Match) *Reply {
	if len(m.Memo.Lines) == 0 {
		return v.Whisper(text.M("slow.no_lines"))
	}
	var lines []string
	for _, line := range m.Memo.Lines {
		lines = append(lines, strings.Join(movetext(m.Play.Position(), line), " "))
	}
	return v.Whisper(text.M("slow.lines"), CodeBlock(strings.Join(lines, "\n")))
}
