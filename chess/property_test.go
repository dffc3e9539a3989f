package chess_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"chessbot/chess"
)

// randomGame plays random moves under random rules, for up to 200 plies.
func randomGame(seed uint64) *chess.Game {
	dice := rand.New(rand.NewPCG(seed, 0))
	g := chess.NewGame(allRules[dice.IntN(3)].Start(dice.Uint()))
	for range dice.IntN(200) {
		moves := g.Position().AppendMoves(nil)
		if len(moves) == 0 || g.Play(moves[dice.IntN(len(moves))]) != nil {
			break
		}
	}
	return g
}

// forGames checks a property on the same random games in every run, unless -rapid.seed is given.
func forGames(t *testing.T, property func(*rapid.T, *chess.Game)) {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, func(t *rapid.T) { property(t, randomGame(rapid.Uint64().Draw(t, "seed"))) })
}

func checkMovesReadBack(t interface{ Errorf(string, ...any) }, g *chess.Game) {
	p := g.Position()
	for _, m := range p.AppendMoves(nil) {
		for _, text := range []string{p.SAN(m), p.UCI(m)} {
			if got, err := resolve(g, text); got != m {
				t.Errorf("%s in %v %s was read as %s (%v)", text, p.Rules(), p.FEN(), p.UCI(got), err)
			}
		}
	}
}

func TestMovesReadBack(t *testing.T) {
	forGames(t, func(t *rapid.T, g *chess.Game) { checkMovesReadBack(t, g) })
}

func TestFENRoundTrips(t *testing.T) {
	forGames(t, func(t *rapid.T, g *chess.Game) {
		for p := range g.All() {
			if again, err := chess.ParseFEN(p.Rules(), p.FEN()); err != nil || again.Hash() != p.Hash() || again.FEN() != p.FEN() {
				t.Fatalf("%s reads as %s (%v)", p.FEN(), again.FEN(), err)
			}
		}
	})
}

func TestStoringAndUndoingKeepAGame(t *testing.T) {
	forGames(t, func(t *rapid.T, g *chess.Game) {
		text, _ := g.MarshalText()
		var loaded chess.Game
		if err := loaded.UnmarshalText(text); err != nil {
			t.Fatal(err)
		}
		if before, last, ok := g.Last(); ok {
			loaded.Undo(1)
			if loaded.Position().FEN() != before.FEN() || loaded.Play(last) != nil {
				t.Fatalf("undo gave %s, want %s", loaded.Position().FEN(), before.FEN())
			}
		}
		if again, _ := loaded.MarshalText(); string(again) != string(text) || loaded.Position().FEN() != g.Position().FEN() {
			t.Fatalf("%s became %s", text, again)
		}
	})
}

// Each reason is checked with arithmetic of the test's own, not with the package's tables.
func TestEveryIllegalPairOfSquaresGetsATrueReason(t *testing.T) {
	forGames(t, func(t *rapid.T, g *chess.Game) {
		if _, over := g.Outcome(); over {
			return
		}
		p := g.Position()
		legal := p.AppendMoves(nil)
		for pair := range 64 * 64 {
			from, to := chess.Square(pair/64), chess.Square(pair%64)
			if p.At(from).Role == 0 && to > 0 {
				continue
			}
			m, err := resolve(g, from.String()+" "+to.String())
			isLegal := slices.ContainsFunc(legal, func(m chess.Move) bool { return m.From() == from && m.To() == to })
			if err == nil && (m.From() != from || m.To() != to && m.Landing() != to) ||
				err != nil && (isLegal || !isTrue(p, from, to, refusal(err))) {
				t.Fatalf("%v %v in %v %s: got %s, %+v", from, to, p.Rules(), p.FEN(), p.UCI(m), refusal(err))
			}
		}
	})
}

func isTrue(p chess.Position, from, to chess.Square, e *chess.MoveError) bool {
	mover, target := p.At(from), p.At(to)
	own := func(piece chess.Piece) bool { return piece.Role != 0 && piece.Color == p.Turn() }
	files, ranks := to.File()-from.File(), (to.Rank()-from.Rank())*(1-2*int(mover.Color))
	pawn, otherIsThere := mover.Role == chess.Pawn, e.Other.Role != 0 && p.At(e.Other.Square) == e.Other
	switch e.Reason {
	case chess.SameSquare:
		return from == to
	case chess.EmptySquare:
		return mover.Role == 0
	case chess.OpponentsPiece:
		return mover.Role != 0 && !own(mover)
	case chess.OwnPieceOnTarget:
		return own(target) && e.Other == target
	case chess.WrongShape:
		return !reaches(mover, to) && (!pawn || files != 0 || ranks != 1 && ranks != 2)
	case chess.Blocked:
		return reaches(mover, to) && otherIsThere && slices.Contains(crossed(from, to), e.Other.Square)
	case chess.PawnBlocked:
		return pawn && files == 0 && otherIsThere && slices.Contains(append(crossed(from, to), to), e.Other.Square)
	case chess.LateDoubleStep:
		return pawn && files == 0 && ranks == 2 && from.Rank() != 1+5*int(mover.Color)
	case chess.PawnNeedsCapture, chess.LateEnPassant, chess.NoEnPassant:
		return pawn && reaches(mover, to) && target.Role == 0
	case chess.Pinned, chess.UncoversKing, chess.StillInCheck, chess.IntoCheck:
		king := slices.Collect(p.Pieces(p.Turn(), chess.King).All())[0]
		if king == from {
			king = to
		}
		shielded := slices.ContainsFunc(crossed(e.Other.Square, king), func(s chess.Square) bool {
			return s == to || s != from && p.At(s).Role != 0 && e.Reason != chess.UncoversKing
		})
		return p.Rules() != chess.Capture && otherIsThere && !own(e.Other) && e.Other.Square != to && reaches(e.Other, king) && !shielded
	}
	aboutCastling := strings.Contains(string(e.Reason), "castling") || strings.HasSuffix(string(e.Reason), "has_moved")
	return aboutCastling && mover.Role == chess.King && ranks == 0
}

// reaches reports whether a piece attacks a square on an empty board.
func reaches(piece chess.Piece, to chess.Square) bool {
	files, ranks := to.File()-piece.Square.File(), to.Rank()-piece.Square.Rank()
	diagonal, straight, squared := files*files == ranks*ranks, files*ranks == 0, files*files+ranks*ranks
	return map[chess.Role]bool{
		chess.Pawn: squared == 2 && ranks == 1-2*int(piece.Color), chess.Knight: squared == 5,
		chess.Bishop: diagonal, chess.Rook: straight, chess.Queen: diagonal || straight, chess.King: squared <= 2,
	}[piece.Role]
}

func crossed(from, to chess.Square) (squares []chess.Square) {
	files, ranks := to.File()-from.File(), to.Rank()-from.Rank()
	steps := max(files, -files, ranks, -ranks)
	for i := 1; i < steps && (files*ranks == 0 || files*files == ranks*ranks); i++ {
		squares = append(squares, chess.Square(int(from)+i*(8*ranks+files)/steps))
	}
	return squares
}
