package chess_test

import (
	"errors"
	"strings"
	"testing"

	"chessbot/chess"
)

const (
	opening  = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
	kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
	rooks    = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
)

var allRules = []chess.Rules{chess.Capture, chess.Standard, chess.Chess960}

func position(t testing.TB, rules chess.Rules, fen string) chess.Position {
	t.Helper()
	p, err := chess.ParseFEN(rules, fen)
	if err != nil {
		t.Fatalf("%s: %v", fen, err)
	}
	return p
}

func resolve(g *chess.Game, text string) (chess.Move, error) {
	n, err := chess.ParseMove(text)
	if err != nil {
		return 0, err
	}
	return g.Resolve(n)
}

// played returns the game after space-separated moves.
func played(t testing.TB, rules chess.Rules, fen, moves string) *chess.Game {
	t.Helper()
	g := chess.NewGame(position(t, rules, fen))
	for text := range strings.FieldsSeq(moves) {
		m, err := resolve(g, text)
		if err == nil {
			err = g.Play(m)
		}
		if err != nil {
			t.Fatalf("%s in %s: %v", text, g.Position().FEN(), err)
		}
	}
	return g
}

func refusal(err error) *chess.MoveError {
	refused, _ := errors.AsType[*chess.MoveError](err)
	return refused
}
