package chess

import (
	"fmt"
	"strconv"
	"strings"
)

// A FENReason says why a FEN was refused. Its text is stable, and fit for a catalogue key.
type FENReason string

// The reasons for refusing a FEN.
const (
	// FENFields is for fewer than four fields, or more than six.
	FENFields FENReason = "fields"
	// FENRanks is for any number of ranks but eight.
	FENRanks FENReason = "ranks"
	// FENRankWidth is for a rank that is not eight squares wide.
	FENRankWidth FENReason = "rank_width"
	// FENPiece is for an unknown letter.
	FENPiece FENReason = "piece"
	// FENTurn is for a turn that is neither w nor b.
	FENTurn FENReason = "turn"
	// FENCastling is for unreadable rights.
	FENCastling FENReason = "castling"
	// FENEnPassant is for a field that is no square.
	FENEnPassant FENReason = "en_passant"
	// FENCounter is for a counter that is no number from 0 to 9999.
	FENCounter FENReason = "counter"
	// FENChecks is for checks that are not two counts from 0 to 3.
	FENChecks FENReason = "checks"
	// FENKings is for a side without exactly one king.
	FENKings FENReason = "kings"
	// FENPawnRank is for a pawn on rank 1 or 8.
	FENPawnRank FENReason = "pawn_rank"
	// FENPawnCount is for over eight pawns of one colour.
	FENPawnCount FENReason = "pawn_count"
	// FENWaitingCheck is for a check against the side that is not to move.
	FENWaitingCheck FENReason = "waiting_check"
)

// A FENError is a refused FEN.
type FENError struct {
	Reason FENReason
	// Text is the part at fault, if one is.
	Text string
}

func (e *FENError) Error() string {
	problem := map[FENReason]string{
		FENFields:       "it needs four to six fields",
		FENRanks:        "it needs eight ranks",
		FENRankWidth:    "a rank is not eight squares wide",
		FENPiece:        "unknown piece",
		FENTurn:         "the side to move must be w or b",
		FENCastling:     "unreadable castling rights",
		FENEnPassant:    "unreadable en passant square",
		FENCounter:      "a move counter must be from 0 to 9999",
		FENChecks:       "the checks must be two counts from 0 to 3, as in +2+0",
		FENKings:        "each side needs exactly one king",
		FENPawnRank:     "a pawn is on the first or last rank",
		FENPawnCount:    "a side has over eight pawns",
		FENWaitingCheck: "the side not to move is in check",
	}[e.Reason]
	if e.Text == "" {
		return "bad FEN: " + problem
	}
	return fmt.Sprintf("bad FEN: %s: %.30q", problem, e.Text)
}

// ParseFEN reads a position, or fails with a [*FENError]. The move counters may
// be left out, and castling rights may name files ("HAha"). A castling or en
// passant right that the pieces or the rules contradict is dropped.
func ParseFEN(rules Rules, fen string) (Position, error) {
	p, fields := Position{rules: rules}, strings.Fields(fen)
	if rules.Traits().CountsChecks {
		var err error
		if fields, err = p.readChecks(fields); err != nil {
			return Position{}, err
		}
	}
	if len(fields) < 4 || len(fields) > 6 {
		return Position{}, &FENError{Reason: FENFields}
	}
	if err := p.readFields(fields); err != nil {
		return Position{}, err
	}
	return p, nil
}

func (p *Position) readFields(fields []string) error {
	switch fields[1] {
	case "w", "W":
	case "b", "B":
		p.turn = Black
	default:
		return &FENError{FENTurn, fields[1]}
	}
	if err := p.readPlacement(fields[0]); err != nil {
		return err
	}
	if err := p.checkPieces(); err != nil {
		return err
	}
	if err := p.readCastling(fields[2]); err != nil {
		return err
	}
	if err := p.readEnPassant(fields[3]); err != nil {
		return err
	}
	return p.readCounters(fields[4:])
}

func (p *Position) readPlacement(placement string) error {
	if strings.Count(placement, "/") != 7 {
		return &FENError{Reason: FENRanks}
	}
	rank := 7
	for row := range strings.SplitSeq(placement, "/") {
		file := 0
		for _, letter := range row {
			if '1' <= letter && letter <= '9' {
				file += int(letter - '0')
				continue
			}
			role := roleOf(byte(min(letter, 0xff)))
			if role == 0 {
				return &FENError{FENPiece, string(letter)}
			}
			if file < 8 {
				p.put(Piece{colorOf(letter), role, squareAt(file, rank)})
			}
			file++
		}
		if file != 8 {
			return &FENError{FENRankWidth, row}
		}
		rank--
	}
	return nil
}

func colorOf(letter rune) Color {
	if letter >= 'a' {
		return Black
	}
	return White
}

func (p *Position) checkPieces() error {
	waiting := *p
	waiting.us, waiting.them, waiting.turn = p.them, p.us, p.turn.Other()
	switch {
	case !p.rules.Traits().LosingWins && ((p.kings&p.us).Count() != 1 || (p.kings&p.them).Count() != 1):
		return &FENError{Reason: FENKings}
	case p.pawns&endRanks != 0:
		return &FENError{FENPawnRank, (p.pawns & endRanks).first().String()}
	case (p.pawns&p.us).Count() > 8 || (p.pawns&p.them).Count() > 8:
		return &FENError{Reason: FENPawnCount}
	case waiting.InCheck():
		return &FENError{Reason: FENWaitingCheck}
	}
	return nil
}

// noRight is FEN's dash, and what a phone turns it into.
func noRight(field string) bool { return field == "-" || field == "–" || field == "—" }

func (p *Position) readCastling(field string) error {
	if noRight(field) {
		return nil
	}
	if len(field) > 4 || strings.Trim(field, "KQABCDEFGHkqabcdefgh") != "" {
		return &FENError{FENCastling, field}
	}
	for _, letter := range field {
		c := colorOf(letter)
		king, rooks := p.Pieces(c, King).first(), p.possibleCastlers(c)
		var named SquareSet
		switch lower := letter | ('a' - 'A'); lower {
		case 'k':
			named = outermost(rooks, king, true)
		case 'q':
			named = outermost(rooks, king, false)
		default:
			named = rooks & fileSet(int(lower-'a'))
		}
		if named != 0 && p.castlers&wing(king, named.first() > king) == 0 {
			p.castlers |= named
		}
	}
	return nil
}

// possibleCastlers returns a side's rooks that stand where a castling right could exist.
func (p *Position) possibleCastlers(c Color) SquareSet {
	king, rooks := p.Pieces(c, King)&homeRank(c, 0), p.Pieces(c, Rook)&homeRank(c, 0)
	switch {
	case !p.rules.Traits().HasCheck:
	case !p.rules.Traits().Shuffled && king&fileSet(4) != 0:
		return rooks & (fileA | fileH)
	case p.rules.Traits().Shuffled && king&^(fileA|fileH) != 0:
		return rooks
	}
	return 0
}

// wing returns the squares of a king's rank on one side of it.
func wing(king Square, kingside bool) SquareSet {
	below := king.Set() - 1
	if kingside {
		return rankSet(king.Rank()) &^ below &^ king.Set()
	}
	return rankSet(king.Rank()) & below
}

// outermost returns the rook that K or Q stands for, as a set.
func outermost(rooks SquareSet, king Square, kingside bool) SquareSet {
	switch rooks &= wing(king, kingside); {
	case rooks == 0:
		return 0
	case kingside:
		return rooks.last().Set()
	}
	return rooks.first().Set()
}

func (p *Position) readEnPassant(field string) error {
	if noRight(field) {
		return nil
	}
	passed, ok := ParseSquare(field)
	if !ok {
		return &FENError{FENEnPassant, field}
	}
	crossed, up := passed.Set()&homeRank(p.turn, 5), forward(p.turn)
	if p.rules.Traits().HasEnPassant && crossed.shifted(-up)&p.pawns&p.them != 0 && (crossed|crossed.shifted(up))&p.occupied() == 0 {
		p.passed = passed
	}
	return nil
}

func (p *Position) readCounters(fields []string) error {
	var counters [2]uint16
	for i, field := range fields {
		n, err := strconv.ParseUint(field, 10, 16)
		if err != nil || n > maxCounter {
			return &FENError{FENCounter, field}
		}
		counters[i] = uint16(n)
	}
	p.quiet, p.fullmove = counters[0], max(counters[1], 1)
	return nil
}

const maxCounter = 9999
