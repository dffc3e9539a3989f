// Package chesstest sets up games, for tests only.
package chesstest

import (
	"math/rand/v2"
	"strings"
	"testing"

	"chessbot/chess"
)

// Game plays moves from a FEN, or from the usual start if that is empty.
func Game(t testing.TB, rules chess.Rules, fen, moves string) *chess.Game {
	t.Helper()
	start, err := rules.Start(518), error(nil)
	if fen != "" {
		start, err = chess.ParseFEN(rules, fen)
	}
	if err != nil {
		t.Fatal(err)
	}
	g := chess.NewGame(start)
	for typed := range strings.FieldsSeq(moves) {
		notation, err := chess.ParseMove(typed)
		if err != nil {
			t.Fatal(typed, err)
		}
		m, _ := g.Resolve(notation)
		if err := g.Play(m); err != nil {
			t.Fatal(typed, err)
		}
	}
	return g
}

// Random plays up to so many random plies, and stops short of the game's end.
func Random(dice *rand.Rand, rules chess.Rules, plies int) *chess.Game {
	g := chess.NewGame(rules.Start(dice.UintN(960)))
	for range plies {
		moves := g.Position().AppendMoves(nil)
		_ = g.Play(moves[dice.IntN(len(moves))]) // The move is legal.
		if _, over := g.Outcome(); over {
			g.Undo(1)
			break
		}
	}
	return g
}
