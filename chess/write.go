package chess

import (
	"fmt"
	"strconv"
	"strings"
)

// FEN writes the position. It names an en passant square only if the capture is
// legal, and a castling rook by its file only if K or Q would mean another (X-FEN).
func (p Position) FEN() string { return string(p.appendFEN(make([]byte, 0, 96))) }

func (p *Position) appendFEN(fen []byte) []byte {
	for rank := 7; rank >= 0; rank-- {
		for file := range 8 {
			switch piece := p.At(squareAt(file, rank)); {
			case piece.Role != 0:
				fen = append(fen, inCase(piece.Role.lower(), piece.Color == White))
			case file > 0 && fen[len(fen)-1] <= '8':
				fen[len(fen)-1]++
			default:
				fen = append(fen, '1')
			}
		}
		fen = append(fen, '/')
	}
	fen = append(fen[:len(fen)-1], ' ', "wb"[p.turn], ' ')
	fen = append(p.appendCastling(fen), ' ')
	if passed := p.identity().passed; passed != 0 {
		fen = append(fen, passed.String()...)
	} else {
		fen = append(fen, '-')
	}
	for _, counter := range [...]uint16{p.quiet, p.fullmove} {
		fen = strconv.AppendInt(append(fen, ' '), int64(min(counter, maxCounter)), 10)
	}
	if p.rules.Traits().CountsChecks {
		fen = fmt.Appendf(fen, " +%d+%d", p.Checks(White), p.Checks(Black))
	}
	return fen
}

func (p *Position) appendCastling(fen []byte) []byte {
	if p.castlers == 0 {
		return append(fen, '-')
	}
	for _, c := range [...]Color{White, Black} {
		king := p.Pieces(c, King).first()
		for i, kingside := range [...]bool{true, false} {
			rook := p.castlers & p.side(c) & wing(king, kingside)
			if rook == 0 {
				continue
			}
			letter := "kq"[i]
			if rook != outermost(p.Pieces(c, Rook), king, kingside) {
				letter = 'a' + byte(rook.first().File())
			}
			fen = append(fen, inCase(letter, c == White))
		}
	}
	return fen
}

func inCase(lower byte, upper bool) byte {
	if upper {
		return lower - 'a' + 'A'
	}
	return lower
}

// SAN writes a legal move in standard algebraic notation, with no more of its
// origin than is needed.
func (p Position) SAN(m Move) string {
	if m == 0 {
		return "--"
	}
	var san strings.Builder
	switch role := p.roleAt(m.From()); {
	case m.kind() == castle && m.To() > m.From():
		san.WriteString("O-O")
	case m.kind() == castle:
		san.WriteString("O-O-O")
	default:
		captures := p.captured(m) != 0
		if role != Pawn {
			san.WriteByte(role.upper())
			san.WriteString(p.distinction(m, role))
		} else if captures {
			san.WriteString(m.From().String()[:1])
		}
		if captures {
			san.WriteByte('x')
		}
		san.WriteString(m.To().String())
		if m.Promotion() != 0 {
			san.Write([]byte{'=', m.Promotion().upper()})
		}
	}
	return san.String() + p.Play(m).sign()
}

// sign returns what SAN puts after the move that led to a position. Where the king is taken it puts nothing.
func (p Position) sign() string {
	traits, checks := p.rules.Traits(), p.InCheck()
	if !checks && traits.AimsAtTheKing() {
		return ""
	}
	switch outcome, over := p.Outcome(); {
	case over && outcome.Result != Draw:
		return "#"
	case checks:
		return "+"
	}
	return ""
}

// distinction returns as much of a move's origin as sets it apart from its rivals.
func (p *Position) distinction(m Move, role Role) string {
	var sets moveSets
	p.generate(&sets)
	var rivals SquareSet
	for from := range (sets.movers & p.role(role) &^ m.From().Set()).All() {
		if sets.targets[from].Has(m.To()) {
			rivals |= from.Set()
		}
	}
	switch origin := m.From().String(); {
	case rivals == 0:
		return ""
	case rivals&fileSet(m.From().File()) == 0:
		return origin[:1]
	case rivals&rankSet(m.From().Rank()) == 0:
		return origin[1:]
	default:
		return origin
	}
}

// UCI writes a move as engines do: "e2e4", "e7e8q". Castling is "e1g1", but
// the king onto its rook under Chess960.
func (p Position) UCI(m Move) string {
	to := m.Landing()
	if p.rules.Traits().Shuffled {
		to = m.To()
	}
	uci := m.From().String() + to.String()
	if m.Promotion() != 0 {
		uci += string(m.Promotion().lower())
	}
	return uci
}

// Numbered writes a move with its number, as "12. Nf3" or "12... Nf6". The zero Move is a null move.
func (p Position) Numbered(m Move) string {
	return strconv.Itoa(p.MoveNumber()) + [...]string{". ", "... "}[p.turn] + p.SAN(m)
}
