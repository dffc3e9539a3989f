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
	case lost && p.Rules() == chess.Capture:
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

// lengthen continues a line from a game's ply, if the search was stopped before it had one long
// enough to tell anything. Else a capture would count without its recapture.
func lengthen(g *chess.Game, ply int, line []chess.Move, analyse Analyst) []chess.Move {
	if len(line) >= tellingPlies {
		return line
	}
	g = g.Clone()
	g.Undo(g.Plies() - ply)
	for _, m := range line {
		_ = g.Play(m) // a search gives only legal ones
	}
	if _, over := g.Outcome(); over {
		return line
	}
	rest, _ := analyse(g) // without it the line stays short
	return slices.Concat(line, rest.Moves)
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
