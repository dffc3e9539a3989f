package level

import (
	"math/rand/v2"

	"chessbot/bot/internal/engine/eval"
	"chessbot/bot/internal/engine/search"
	"chessbot/bot/internal/engine/tactic"
	"chessbot/chess"
	"chessbot/chess/opening"
)

// fromBook draws a move by how many named lines go through it. It leaves out the rare ones, which are named
// because they are odd.
func fromBook(p chess.Position, dice *rand.Rand) (m chess.Move, found bool) {
	const leastLines, rarest = 3, 25
	known, all, drawn := opening.Continuations(p), 0, 0
	for _, c := range known {
		all += c.Lines
	}
	for _, c := range known {
		if c.Lines < leastLines || c.Lines*rarest < all {
			continue
		}
		if drawn += c.Lines; dice.IntN(drawn) < c.Lines {
			m, found = c.Move, true
		}
	}
	return m, found
}

// atAGlance scores each move by the position that it leaves. It sees whether the piece that has moved can
// be taken, or the king, and nothing else that the opponent can do.
func atAGlance(g *chess.Game) (lines []search.Line) {
	var before, after eval.Board
	before.Load(g.Position())
	evaluator := new(eval.Evaluator)
	for _, m := range before.AppendMoves(nil) {
		before.PlayInto(&after, m)
		outcome, over := chess.NewGame(after.Position).Outcome()
		score := search.Worth(outcome.Result, before.Turn(), search.Won-1)
		switch {
		case over:
		case after.Rules().Traits().KingIsTaken && after.KingAttacked(before.Turn()):
			score = -search.Won + 2
		default:
			taken := eval.Worth[before.Victim(m)] + max(eval.Worth[m.Promotion()]-eval.Worth[chess.Pawn], 0)
			score = -evaluator.Evaluate(&after) - (taken - search.Exchange(&before, m))
		}
		lines = append(lines, search.Line{Moves: []chess.Move{m}, Score: score})
	}
	return lines
}

// appeal says how readily a person thinks of a move, from 0 to 1. People capture, check and go forward. They
// seldom retreat unasked, walk the king before the ending, or put a knight on the rim.
func appeal(b *eval.Board, m chess.Move) float64 {
	const piecesOfAnEnding = 3
	piece, enemy := b.At(m.From()), b.Turn().Other()
	castles := b.Sides[piece.Color].Has(m.To())
	attacked := b.Attackers(m.From(), b.Occupied())&b.Sides[enemy] != 0
	advance := (m.To().Rank() - m.From().Rank()) * (1 - 2*int(piece.Color))
	switch {
	case m.Promotion() != 0 && m.Promotion() != chess.Queen:
		return 0
	case search.Exchange(b, m) < -eval.Worth[chess.Pawn]:
		return 0.8
	case castles || b.Victim(m) != 0 || attacked && piece.Role != chess.Pawn || b.Play(m).InCheck():
		return 1
	case piece.Role == chess.King && b.Officers(enemy).Count() > piecesOfAnEnding:
		return 0.6
	case advance < 0 || piece.Role == chess.Knight && m.To().File()%7 == 0:
		return 0.75
	}
	return 1
}

// alarm says how many times over a player must be hasty to overlook what the last move threatens. People
// look at the piece that has just moved, and hardly ever miss that it attacks their queen.
func alarm(g *chess.Game) float64 {
	before, last, moved := g.Last()
	if !moved {
		return 1
	}
	switch target, found := tactic.Threatened(before, last); {
	case !found:
		return 1
	case target.Role == chess.Queen:
		return 5
	}
	return 1.5
}
