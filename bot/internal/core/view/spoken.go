package view

import (
	"strings"

	"chessbot/bot/internal/lang/text"
	"chessbot/bot/internal/picture"
	"chessbot/chess"
)

// These begin a line of a board that has no diagram, in every language. A reply to it is known by them to be a move.
const wordsMark, blindfoldMark = "♔ ", "🙈 "

// withoutDiagram returns what stands in place of the letters: a board in words, or a blindfold. It is nil for the usual board.
func (b *board) withoutDiagram() (lines []text.Message) {
	switch {
	case b.HidesPosition():
		return []text.Message{text.Join[any]("", blindfoldMark, text.M("board.blindfold"))}
	case !b.inWords:
		return nil
	}
	if before, m, moved := b.Play.Last(); moved {
		lines = append(lines, lastMoveInWords(before, m))
	}
	for side, mark := range [...]string{wordsMark, "♚ "} {
		lines = append(lines, text.Join[any]("", mark, SideName(chess.Color(side)), ": ",
			piecesInWords(b.view.Position, chess.Color(side))))
	}
	return lines
}

func lastMoveInWords(before chess.Position, m chess.Move) text.Message {
	said := text.M("board.move_in_words", "Side", SideName(before.Turn()), "Move", FactsOf(before, m, before.SAN(m)).InWords())
	after, opponent := before.Play(m), before.Turn().Other()
	for role := chess.Pawn; role <= chess.King; role++ {
		if after.Pieces(opponent, role) != before.Pieces(opponent, role) {
			return text.Join(" ", said, text.M("board.taken_in_words", "Piece", RoleName(role)))
		}
	}
	return said
}

// piecesInWords lists a side's pieces with their squares, the king first.
func piecesInWords(p chess.Position, side chess.Color) text.Message {
	var groups []text.Message
	for role := chess.King; role >= chess.Pawn; role-- {
		var squares []string
		for s := range p.Pieces(side, role).All() {
			squares = append(squares, s.String())
		}
		if len(squares) > 0 {
			groups = append(groups, text.Join[any](" ", RoleName(role), strings.Join(squares, " ")))
		}
	}
	return text.Join(", ", groups...)
}

// altText lists the pieces, so that a screen reader gives the whole position.
func altText(v picture.View, state text.Message) text.Message {
	bottom := chess.White
	if v.Flipped {
		bottom = chess.Black
	}
	return text.M("board.alt", "Bottom", SideName(bottom), "State", state,
		"White", piecesInWords(v.Position, chess.White), "Black", piecesInWords(v.Position, chess.Black))
}
