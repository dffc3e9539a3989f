package review

import (
	"slices"

	"chessbot/bot/internal/engine/eval"
	"chessbot/bot/internal/engine/search"
	"chessbot/chess"
)

// A Reason is what was wrong with a move.
type Reason string

// The reasons.
const (
	MissesMateInOne Reason = "misses_mate_in_one"
	MissesKing      Reason = "misses_king"
	MissesWin       Reason = "misses_win"
	MissesMaterial  Reason = "misses_material"
	AllowsMate      Reason = "allows_mate"
	LosesKing       Reason = "loses_king"
	LosesMaterial   Reason = "loses_material"
	AllowsDraw      Reason = "allows_draw"
	LosesGround     Reason = "loses_ground"
)

func (r Reason) winAtOnce() bool { return r == MissesMateInOne || r == MissesKing }

func (f Fault) explain(draws bool) Reason {
	p := f.Position
	withBetter, withPlayed := gain(p, f.Better.Moves), gain(p, append([]chess.Move{f.Played}, f.Refutation.Moves...))
	switch lost := f.Refutation.Score >= search.Decisive; {
	case draws:
		return AllowsDraw
	case lost && p.Rules().Traits().KingIsTaken:
		return LosesKing
	case lost:
		return AllowsMate
	case f.Better.Score >= search.Decisive:
		return MissesWin
	case withPlayed < 0 && withPlayed < withBetter:
		return LosesMaterial
	case withBetter > 0 && withPlayed < withBetter:
		return MissesMaterial
	}
	return LosesGround
}

// tellingPlies is how many a fork or a pin needs.
const tellingPlies = 4

// lengthen continues a line from a game's ply until it is long enough to tell something, and has got past
// its captures. Else a capture would count without its recapture.
func lengthen(g *chess.Game, ply int, line []chess.Move, analyse Analyst) []chess.Move {
	const mostSearches = 4
	g = g.Clone()
	g.Undo(g.Plies() - ply)
	start := g.Position()
	for range mostSearches {
		if len(Settled(start, line, tellingPlies)) < len(line) {
			break
		}
		for _, m := range line[g.Plies()-ply:] {
			_ = g.Play(m) // A search gives only legal ones.
		}
		if _, over := g.Outcome(); over {
			break
		}
		rest, ok := analyse(g, true)
		if !ok {
			break
		}
		line = slices.Concat(line, rest.Moves)
	}
	return line
}

// gain returns the material that the side to move has won once a line's first exchanges are over.
func gain(start chess.Position, line []chess.Move) int {
	lead := func(p chess.Position) int { return eval.Lead(p, start.Turn()) }
	p := start
	for ply, m := range line {
		next := p.Play(m)
		if ply >= tellingPlies && lead(next) == lead(p) && !p.InCheck() && !next.InCheck() {
			break
		}
		p = next
	}
	return lead(p) - lead(start)
}

// Settled returns the first plies of a line, and as many more as it takes to finish an exchange.
func Settled(p chess.Position, line []chess.Move, plies int) []chess.Move {
	for ply, m := range line {
		next := p.Play(m)
		if ply >= plies && eval.Lead(next, chess.White) == eval.Lead(p, chess.White) && !p.InCheck() {
			return line[:ply]
		}
		p = next
	}
	return line
}
