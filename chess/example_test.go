package chess_test

import (
	"errors"
	"fmt"
	"log"

	"chessbot/chess"
)

func Example() {
	game := chess.NewGame(chess.Standard.Start(0))
	for _, typed := range []string{"f2 f3", "e5", "G4", "♛h4#"} {
		notation, err := chess.ParseMove(typed)
		if err != nil {
			log.Fatal(err)
		}
		move, err := game.Resolve(notation)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(game.Position().SAN(move))
		if err := game.Play(move); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(game.Outcome())
	// Output:
	// f3
	// e5
	// g4
	// Qh4#
	// {0-1 checkmate} true
}

func ExampleMoveError() {
	position, _ := chess.ParseFEN(chess.Standard, "4k3/7p/8/8/1b6/2N5/8/4K3 w - -")
	notation, _ := chess.ParseMove("Nd5")
	_, err := chess.NewGame(position).Resolve(notation)
	if why, ok := errors.AsType[*chess.MoveError](err); ok {
		fmt.Println(why.Piece.Role, why.Piece.Square, why.Reason, "by", why.Other.Role, why.Other.Square)
	}
	// Output: knight c3 pinned by bishop b4
}

func ExampleParseFEN() {
	_, err := chess.ParseFEN(chess.Standard, "4k3/8/8/8/8/8/8/R3K4 w - -")
	fmt.Println(err)
	// Output: bad FEN: a rank is not eight squares wide: "R3K4"
}

func ExampleRules_Start() {
	fmt.Println(chess.Chess960.Start(0).FEN())
	// Output: bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1
}

func ExamplePosition_AppendMoves() {
	position, _ := chess.ParseFEN(chess.Standard, "7k/8/8/8/8/8/7P/K6r w - -")
	for _, move := range position.AppendMoves(nil) {
		fmt.Println(position.SAN(move), position.UCI(move))
	}
	// Output:
	// Ka2 a1a2
	// Kb2 a1b2
}

func ExamplePosition_Score() {
	position, _ := chess.ParseFEN(chess.Capture, "1kr5/p1pb4/1p2q3/8/5NQ1/5P1P/5PP1/4RK2 w - - 0 1")
	fmt.Println(position.Score(chess.White), position.Score(chess.Black), position.OnPoints())
	// Output: 19.5 20 0-1
}

func ExamplePosition_Perft() {
	fmt.Println(chess.Standard.Start(0).Perft(4), chess.Capture.Start(0).Perft(4))
	// Output: 197281 197742
}
