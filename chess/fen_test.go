package chess_test

import (
	"errors"
	"strings"
	"testing"

	"chessbot/chess"
)

func TestRefusedFENs(t *testing.T) {
	for fen, reason := range map[string]chess.FENReason{
		"":                                     chess.FENFields,
		"4k3/8/8/8/8/8/8/4K3 w":                chess.FENFields,
		strings.Repeat("8/", 900) + "8 w - -":  chess.FENRanks,
		"4k3/8/8/8/8/8/8/R3K4 w - -":           chess.FENRankWidth,
		"4k3/8/8/8/8/8/8/RRRRKRRRRRRRRR w - -": chess.FENRankWidth,
		"4k3/8/8/8/8/8/8/R3K2ŋ w - -":          chess.FENPiece,
		"4k3/8/8/8/8/8/8/R3K3 x - -":           chess.FENTurn,
		"4k3/8/8/8/8/8/8/R3K3 w KxQ -":         chess.FENCastling,
		"4k3/8/8/8/8/8/8/R3K3 w - z9":          chess.FENEnPassant,
		"4k3/8/8/8/8/8/8/R3K3 w - - -1 1":      chess.FENCounter,
		"4k3/8/8/8/8/8/8/R2KK3 w - -":          chess.FENKings,
		"8/8/8/8/8/8/8/R3K3 w - -":             chess.FENKings,
		"P3k3/8/8/8/8/8/8/4K3 w - -":           chess.FENPawnRank,
		"4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - -":    chess.FENPawnCount,
		"4k3/8/8/8/8/8/8/4RK2 w - -":           chess.FENWaitingCheck,
		"8/8/8/8/8/8/4k3/R3K3 w - -":           chess.FENWaitingCheck,
	} {
		_, err := chess.ParseFEN(chess.Standard, fen)
		if e, ok := errors.AsType[*chess.FENError](err); !ok || e.Reason != reason || e.Error() == "bad FEN: " {
			t.Errorf("%.40q: got %v, want %s", fen, err, reason)
		}
	}
}

func TestRightsThatThePiecesContradictAreDropped(t *testing.T) {
	for _, c := range []struct {
		rules           chess.Rules
		board, from, to string
	}{
		{chess.Standard, "4k3/8/8/8/8/8/8/R3K3", "w KQkq -", "w Q - 0 1"},
		{chess.Standard, "4k3/8/8/8/8/8/8/R2K3R", "w KQ – 3 0", "w - - 3 1"},
		{chess.Standard, "4k3/8/8/4P3/8/8/8/4K3", "w - d6", "w - - 0 1"},
		{chess.Standard, "4k3/8/8/3pP3/8/8/8/4K3", "w - d6", "w - d6 0 1"},
		{chess.Standard, "7k/8/8/K2pP2r/8/8/8/8", "w - d6", "w - - 0 1"},
		{chess.Capture, "r3k3/8/8/3pP3/8/8/8/4K2R", "w Kq d6", "w - - 0 1"},
		{chess.Chess960, "1r1k3r/8/8/8/8/8/8/1R1K2RR", "w GBhb -", "w GQkq - 0 1"},
	} {
		if got := position(t, c.rules, c.board+" "+c.from).FEN(); got != c.board+" "+c.to {
			t.Errorf("%v %s %s: got %s, want %s", c.rules, c.board, c.from, got, c.to)
		}
	}
}

func TestEveryChess960StartIsDifferentAndSound(t *testing.T) {
	seen := map[string]bool{}
	for number := range uint(960) {
		fen := chess.Chess960.Start(number).FEN()
		rank := fen[:8]
		bishops, king := strings.Index(rank, "b")+strings.LastIndex(rank, "b"), strings.Index(rank, "k")
		if seen[fen] || bishops%2 == 0 || king < strings.Index(rank, "r") || king > strings.LastIndex(rank, "r") ||
			!strings.Contains(fen, " KQkq ") {
			t.Fatalf("number %d: %s", number, fen)
		}
		seen[fen] = true
	}
	if got := chess.Chess960.Start(518).FEN(); got != opening {
		t.Errorf("number 518 is %s", got)
	}
}

func FuzzFEN(f *testing.F) {
	for i, fen := range []string{opening, kiwipete, shuffled, passant, "8/8/8/8/8/8/8/8 w - -", "k7/8/8/8/8/8/8/K7 b HAha a3 9999 9999"} {
		f.Add(fen, uint8(i))
	}
	f.Fuzz(func(t *testing.T, fen string, n uint8) {
		rules := allRules[n%3]
		p, err := chess.ParseFEN(rules, fen)
		if err != nil {
			return
		}
		if again := position(t, rules, p.FEN()); again.FEN() != p.FEN() || again.Perft(2) != p.Perft(2) {
			t.Errorf("%q was written as %s, which reads differently", fen, p.FEN())
		}
		checkMovesReadBack(t, chess.NewGame(p))
	})
}
