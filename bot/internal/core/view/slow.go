package view

import (
	"strings"

	"chessbot/bot/internal/core/match"
	"chessbot/bot/internal/lang/text"
)

// Conditions lists the waiting player's lines. In public it lists only those that were given in public,
// and does not tell whether there are others.
func (v Formatter) Conditions(m match.Match, private bool) *Reply {
	shown := m.Memo.PublicLines
	if private {
		shown = m.Memo.Lines
	}
	var lines []string
	for _, line := range shown {
		lines = append(lines, strings.Join(movetext(m.Play.Position(), line), " "))
	}
	r := v.Private(text.M("slow.no_lines"))
	if len(lines) > 0 {
		r = v.Private(text.M("slow.lines"), text.CodeBlock(strings.Join(lines, "\n")))
	}
	if !private {
		r.Notes = []text.Message{text.M("slow.private_lines")}
	}
	return r
}
